resource "etcd_synchronized_directory" "alert_rules" {
  directory  = "${path.module}/rules"
  key_prefix = "/monitoring/rules/"
  source     = "directory"
  recurrence = "onchange"
}
