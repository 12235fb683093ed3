variable "cluster_id" {
  type = string
}

resource "rancher2_cluster_proxy_config_v2" "shop" {
  cluster_id = var.cluster_id
  enabled    = true
}

# --- suite ---

after {
  labels = { team = "shop" }
}

after "replace" {
  enabled = false
}

rival {
  labels = { team = "billing" }
}
