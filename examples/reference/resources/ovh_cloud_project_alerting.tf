variable "service_name" {}

resource "ovh_cloud_project_alerting" "budget" {
  service_name      = var.service_name
  monthly_threshold = 500
  email             = "billing@example.com"
  delay             = 86400
}

# --- suite ---

after {
  monthly_threshold = 800
  email             = "finance@example.com"
  delay             = 3600
}

refused "must be one of" {
  delay = 60
}

rival {
  monthly_threshold = 600
}
