variable "project_id" {
  type = string
}

variable "registry_password" {
  type      = string
  sensitive = true
}

resource "rancher2_namespace" "workers" {
  project_id = var.project_id
  name       = "workers"
}

resource "rancher2_registry" "images" {
  project_id   = var.project_id
  namespace_id = rancher2_namespace.workers.id
  name         = "images"

  registries {
    address  = "registry.example.com"
    username = "deploy"
    password = var.registry_password
  }

  labels      = { tier = "production" }
  annotations = { contact = "ops@example.com" }
}

# --- suite ---

after {
  description = "Both mirrors"
  labels      = { team = "shop" }

  registries {
    address  = "registry.example.com"
    username = "puller"
    password = var.registry_password
  }
  registries {
    address  = "mirror.example.com:5000"
    username = "mirror"
    password = "another-password"
  }
}

after "replace" {
  namespace_id = null
}

refused "more than one login" {
  registries {
    address = "registry.example.com"
  }
  registries {
    address = "registry.example.com"
  }
}

suite {
  import_id = "${self.namespace_id}.${self.project_id}.${self.id}"

  exempt = {
    "import.registries" = "Rancher keeps the logins in a map. The apply that writes their passwords records their order."
  }
}
