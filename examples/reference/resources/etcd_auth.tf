# The user root must exist, with the role root. If this stack makes that user, name it in `depends_on`.
resource "etcd_auth" "cluster" {
  enabled = true
}

# --- suite ---

after {
  enabled = false
}

suite {
  login = "open"
  exempt = {
    deleted = "A destroy leaves authentication as it is."
    rival   = "A switch has no third position for a rival to choose."
  }
}
