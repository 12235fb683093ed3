variable "service_name" {}

data "ovh_cloud_project_ssh_key" "operator" {
  service_name = var.service_name
  id           = "9d2f6c81-4e07-4a53-b9c6-1f8a7e30d5b2"
}

# --- suite ---

resource "ovh_cloud_project_ssh_key" "operator" {
  service_name = var.service_name
  name         = "operator"
  public_key   = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8g operator"
}

instead {
  service_name = var.service_name
  id           = ovh_cloud_project_ssh_key.operator.id
}

expect {
  name         = "operator"
  finger_print = ovh_cloud_project_ssh_key.operator.finger_print
}
