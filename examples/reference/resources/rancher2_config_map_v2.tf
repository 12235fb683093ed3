variable "cluster_id" {
  type = string
}

resource "rancher2_config_map_v2" "shop" {
  cluster_id = var.cluster_id
  name       = "shop-settings"
  labels     = { team = "shop" }

  data = {
    currency    = "EUR"
    "nginx.ini" = "workers = 4\n"
  }
}

# --- suite ---

after {
  labels      = { tier = "web" }
  annotations = { contact = "ops@example.com" }
  data        = { currency = "CHF", language = "de" }
}

after {
  immutable = true
}

after "replace" {
  immutable = false
}

rival {
  data = { currency = "USD" }
}
