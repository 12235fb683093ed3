variable "service_name" {}

resource "ovh_cloud_project_ssh_key" "operator" {
  service_name = var.service_name
  name         = "operator"
  public_key   = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8g operator"
}

# --- suite ---

after "replace" {
  name = "on-call"
}

spelled {
  public_key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8g operator\n"
}
