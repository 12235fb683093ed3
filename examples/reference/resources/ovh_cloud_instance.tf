resource "ovh_cloud_instance" "web" {
  service_name = "0123456789abcdef0123456789abcdef"
  region       = "GRA11"
  name         = "web"
  flavor_id    = "5d1c07e1-0000-4000-8000-000000000001"
  image_id     = "5d1c07e2-0000-4000-8000-000000000002"
  ssh_key_name = "operator"
  user_data    = base64encode("#cloud-config\npackages: [nginx]\n")
  networks     = [{ auto_assign_public_ip = true }]

  timeouts {
    create = "15m"
  }
}
