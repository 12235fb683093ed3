variable "deploy_public_key" {
  type = string
}

resource "openstack_compute_keypair_v2" "deploy" {
  name       = "deploy"
  public_key = var.deploy_public_key
}
