resource "rancher2_cluster_driver" "doks" {
  name              = "doks"
  active            = true
  builtin           = false
  url               = "https://downloads.example.com/v1/kontainer-engine-driver-doks-linux"
  whitelist_domains = ["api.digitalocean.com"]

  labels      = { tier = "production" }
  annotations = { contact = "ops@example.com" }
}

# --- suite ---

after {
  ui_url = "https://downloads.example.com/v2/component.js"
  url    = "https://downloads.example.com/v2/kontainer-engine-driver-doks-linux"
  labels = { team = "shop" }
}

after {
  active = false
}

refused "takes no other value" {
  actual_url = "https://elsewhere.example.com/"
}

refused "already in use" {
  url = "https://drivers.test/kontainer-engine-driver-lke"
}

suite {
  exempt = { "drift.name" = "Rancher renames an installed driver after its binary." }
}
