data "rancher2_project" "system" {
  cluster_id = "c-m-x7k2p4bd"
  name       = "System"
}
