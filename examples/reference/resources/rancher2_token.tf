resource "rancher2_token" "pipeline" {
  description = "The release pipeline"
  ttl         = 2592000 # 30 days
}

# --- suite ---

after {
  renew = false
}

after "replace" {
  cluster_id = var.cluster_id
}

variable "cluster_id" {
  type = string
}

suite {
  exempt = {
    "rival"          = "A token cannot be changed."
    "changes.labels" = "The only labels of the example are Rancher's own."
  }
}
