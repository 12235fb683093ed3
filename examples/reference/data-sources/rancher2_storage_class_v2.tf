data "rancher2_storage_class_v2" "replicated" {
  cluster_id = "local"
  name       = "replicated"
}
