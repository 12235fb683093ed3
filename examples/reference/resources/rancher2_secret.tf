variable "project_id" {
  type = string
}

variable "database_password" {
  type      = string
  sensitive = true
}

resource "rancher2_secret" "database" {
  project_id = var.project_id
  name       = "database"

  data = {
    user     = base64encode("storefront")
    password = base64encode(var.database_password)
  }

  labels      = { tier = "production" }
  annotations = { contact = "ops@example.com" }
}

# --- suite ---

resource "rancher2_namespace" "orders" {
  project_id = var.project_id
  name       = "orders"
}

after {
  description = "For the orders database"
  labels      = { team = "shop" }
  data        = { url = base64encode("postgres://orders.example.com") }
}

after "replace" {
  namespace_id = rancher2_namespace.orders.id
}

rival {
  description = "Someone else's"
}

refused "is not base64" {
  data = { user = "not encoded!" }
}

suite {
  exempt = {
    "generated" = "The CLIs write null for `data`, which is sensitive and needed."
  }
  import_id = "${self.project_id}.${self.id}"
}
