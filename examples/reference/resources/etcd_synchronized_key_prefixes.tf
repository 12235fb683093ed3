resource "etcd_key" "theme" {
  key   = "/shop/staging/theme"
  value = "dark"
}

resource "etcd_synchronized_key_prefixes" "promote" {
  source_prefix      = "/shop/staging/"
  destination_prefix = "/shop/production/"
  recurrence         = "onchange"
  depends_on         = [etcd_key.theme]
}

# --- suite ---

after {
  recurrence = "once"
}

after "replace" {
  destination_prefix = "/shop/canary/"
}

suite {
  exempt = {
    deleted = "A destroy leaves the copy."
    rival   = "A copy is made to overwrite what its destination holds."
  }
}
