data "rancher2_cluster_proxy_config_v2" "shop" {
  cluster_id = "c-m-x7k2p4bd"
}
