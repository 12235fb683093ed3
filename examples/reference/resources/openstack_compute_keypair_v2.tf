resource "openstack_compute_keypair_v2" "deploy" {
  name       = "deploy"
  public_key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPUDM0/oNvpzNHiVp5nEryshymbS5NYUo+U7dcS/stp5 deploy"
}

# --- suite ---

after "replace" {
  name = "me@example.org"
}

spelled {
  public_key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPUDM0/oNvpzNHiVp5nEryshymbS5NYUo+U7dcS/stp5 deploy\n"
}
