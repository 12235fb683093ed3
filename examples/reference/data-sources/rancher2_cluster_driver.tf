data "rancher2_cluster_driver" "linode" {
  name = "linodekubernetesengine"
}
