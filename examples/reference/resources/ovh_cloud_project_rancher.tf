variable "service_name" {}

resource "ovh_cloud_project_rancher" "main" {
  project_id = var.service_name
  target_spec = {
    name = "main"
    plan = "STANDARD"
  }
}

# --- suite ---

after {
  target_spec = {
    name = "platform"
    plan = "OVHCLOUD_EDITION"
  }
}

after {
  target_spec = {
    name            = "platform"
    plan            = "STANDARD"
    version         = "2.13.1"
    ip_restrictions = [{ cidr_block = "203.0.113.0/24", description = "Office" }]
  }
}

rival {
  target_spec = {
    name = "theirs"
    plan = "STANDARD"
  }
}

suite {
  exempt = { "import.current_state" = "OVHcloud shows the password once, so an import lacks it." }
}
