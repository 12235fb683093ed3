data "rancher2_registry" "images" {
  project_id   = "c-m-x7k2p4bd:p-4bd9q"
  namespace_id = "workers"
  name         = "images"
}
