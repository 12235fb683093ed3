data "rancher2_cluster" "checkout" {
  name = "checkout"
}
