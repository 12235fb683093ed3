data "rancher2_secret" "database" {
  project_id = "c-m-x7k2p4bd:p-4bd9q"
  name       = "database"
}
