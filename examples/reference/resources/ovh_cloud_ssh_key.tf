resource "ovh_cloud_ssh_key" "operator" {
  service_name = "0123456789abcdef0123456789abcdef"
  name         = "operator"
  public_key   = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8g operator"
}
