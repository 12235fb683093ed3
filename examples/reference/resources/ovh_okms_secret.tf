variable "password" {
  type      = string
  sensitive = true
}

resource "ovh_okms_secret" "database" {
  okms_id = "6b7d0c1e-42aa-4f59-8d36-91c5e0a7b2f4"
  path    = "shop/database"

  version = {
    data = jsonencode({ password = var.password })
  }
}

# --- suite ---

after {
  version = {
    data = jsonencode({ user = "shop", password = var.password })
  }
}

after {
  metadata = {
    max_versions    = 20
    custom_metadata = { team = "shop" }
  }
}

after "replace" {
  path = "shop/replica"
}

rival {
  version = {
    data = jsonencode({ user = "reports" })
  }
}

suite {
  exempt = { generated = "The data is required, and the CLIs generate no sensitive value." }
}
