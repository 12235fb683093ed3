variable "project_id" {
  type = string
}

variable "certificate" {
  type = string
}

variable "private_key" {
  type      = string
  sensitive = true
}

resource "rancher2_certificate" "shop" {
  project_id = var.project_id
  name       = "shop-tls"
  certs      = base64encode(var.certificate)
  key        = base64encode(var.private_key)

  labels      = { tier = "production" }
  annotations = { contact = "ops@example.com" }
}

# --- suite ---

variable "next_certificate" {
  type = string
}

variable "next_private_key" {
  type      = string
  sensitive = true
}

resource "rancher2_namespace" "ingress" {
  project_id = var.project_id
  name       = "ingress"
}

after {
  description = "For shop.example.com"
  labels      = { team = "shop" }
}

after {
  certs = base64encode(var.next_certificate)
  key   = base64encode(var.next_private_key)
}

after "replace" {
  namespace_id = rancher2_namespace.ingress.id
}

refused "does not decode to PEM text" {
  certs = base64encode("no certificate")
}

suite {
  exempt = {
    "generated" = "The CLIs write null for `key`, which is sensitive and needed."
  }
}
