resource "ovh_cloud_gateway" "egress" {
  service_name     = "0123456789abcdef0123456789abcdef"
  region           = "GRA11"
  name             = "egress"
  external_gateway = { enabled = true, model = "S" }
  subnet_ids       = ["5d1c07e4-0000-4000-8000-000000000004"]
}
