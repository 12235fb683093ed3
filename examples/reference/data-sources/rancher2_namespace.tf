data "rancher2_namespace" "invoices" {
  project_id = "c-m-x7k2p4bd:p-4bd9q"
  name       = "invoices"
}
