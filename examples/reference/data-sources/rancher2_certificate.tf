data "rancher2_certificate" "shop" {
  project_id = "c-m-x7k2p4bd:p-4bd9q"
  name       = "shop-tls"
}
