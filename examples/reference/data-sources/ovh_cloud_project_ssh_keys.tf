variable "service_name" {}

data "ovh_cloud_project_ssh_keys" "all" {
  service_name = var.service_name
  region       = "GRA11"
}

# --- suite ---

resource "ovh_cloud_project_ssh_key" "operator" {
  service_name = var.service_name
  name         = "operator"
  public_key   = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8g operator"
}

resource "ovh_cloud_project_ssh_key" "elsewhere" {
  service_name = var.service_name
  name         = "elsewhere"
  region       = "SBG5"
  public_key   = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8g operator"
}

expect {
  ssh_keys = [{ name = "operator" }]
}
