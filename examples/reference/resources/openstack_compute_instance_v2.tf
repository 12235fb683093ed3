resource "openstack_compute_instance_v2" "web" {
  name            = "web-1"
  image_name      = "Debian 13"
  flavor_name     = "m1.small"
  key_pair        = "deploy"
  security_groups = ["default", "web"]
  user_data       = "#cloud-config\npackages: [nginx]\n"

  network {
    name = "private"
  }
}

# The root volume outlives this instance.
resource "openstack_compute_instance_v2" "db" {
  name                = "db-1"
  flavor_name         = "m1.medium"
  stop_before_destroy = true

  block_device {
    source_type      = "image"
    uuid             = "5d0c8f0e-6a41-4f0b-9d37-2b8a7c1e9f64"
    destination_type = "volume"
    volume_size      = 40
  }

  network {
    name        = "private"
    fixed_ip_v4 = "10.0.0.20"
  }
}
