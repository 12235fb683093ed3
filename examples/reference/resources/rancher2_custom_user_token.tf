resource "rancher2_user" "monitor" {
  username = "monitor"
  password = var.monitor_password
}

resource "rancher2_custom_user_token" "monitor" {
  username    = rancher2_user.monitor.username
  password    = var.monitor_password
  description = "Dashboards"
  ttl         = 86400
}

variable "monitor_password" {
  type      = string
  sensitive = true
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
    "rival"           = "A token cannot be changed."
    "campaign.tokens" = "What cannot be imported is not noted, so a kill can leave a token whose secret nobody knows."
    "late_create"     = "The secret goes with the reply, and an import could not log in. The error says that a token may exist."
  }
}
