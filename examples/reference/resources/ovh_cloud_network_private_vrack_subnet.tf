resource "ovh_cloud_network_private_vrack_subnet" "backend" {
  service_name     = "0123456789abcdef0123456789abcdef"
  region           = "GRA11"
  network_id       = "5d1c07e3-0000-4000-8000-000000000003"
  name             = "backend"
  cidr             = "10.20.0.0/24"
  allocation_pools = [{ start = "10.20.0.10", end = "10.20.0.199" }]
}
