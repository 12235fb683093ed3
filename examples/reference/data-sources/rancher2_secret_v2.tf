data "rancher2_secret_v2" "registry" {
  cluster_id = "local"
  namespace  = "cattle-system"
  name       = "registry-login"
}
