data "rancher2_config_map_v2" "shop" {
  cluster_id = "local"
  name       = "shop-settings"
}
