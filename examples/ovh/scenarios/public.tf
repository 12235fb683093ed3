# A public address, and a key to log in with.

resource "ovh_cloud_ssh_key" "operator" {
  service_name = var.project
  name         = "operator"
  public_key   = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8g operator"
}

resource "ovh_cloud_instance" "bastion" {
  service_name = var.project
  region       = local.region
  name         = "bastion"
  flavor_id    = local.flavor_id
  image_id     = local.image_id
  ssh_key_name = ovh_cloud_ssh_key.operator.name
  networks     = [{ auto_assign_public_ip = true }]
}
