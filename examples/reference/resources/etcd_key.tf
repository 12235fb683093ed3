resource "etcd_key" "log_level" {
  key   = "/shop/log-level"
  value = "info"
}

variable "api_token" {
  type      = string
  ephemeral = true
}

# The token reaches etcd, but neither the plan nor the state.
resource "etcd_key" "api_token" {
  key              = "/shop/api-token"
  value_wo         = var.api_token
  value_wo_version = 1
}

# --- suite ---

after {
  value = "debug"
}

after "replace" {
  key          = "/shop/verbosity"
  value        = null
  value_base64 = "/wAB"
}

refused "not base64" {
  value        = null
  value_base64 = "%"
}

spelled {
  value        = null
  value_base64 = "aW5mbw=="
}
