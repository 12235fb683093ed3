resource "rancher2_node_template" "worker" {
  name                = "worker"
  cloud_credential_id = "cattle-global-data:cc-7xk2p"
  engine_opt          = { "log-driver" = "journald" }

  openstack_config {
    auth_url          = "https://keystone.example.com/v3"
    region            = "RegionOne"
    availability_zone = "nova"
    domain_name       = "Default"
    tenant_name       = "platform"
    username          = "rancher"
    flavor_name       = "m1.large"
    image_name        = "ubuntu-24.04"
    net_name          = "nodes"
    ssh_user          = "ubuntu"
  }
}
