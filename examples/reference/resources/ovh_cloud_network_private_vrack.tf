resource "ovh_cloud_network_private_vrack" "backend" {
  service_name = "0123456789abcdef0123456789abcdef"
  region       = "GRA11"
  name         = "backend"
  vlan_id      = 20
}
