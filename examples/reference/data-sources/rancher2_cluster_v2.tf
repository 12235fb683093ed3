data "rancher2_cluster_v2" "shop" {
  name = "shop"
}
