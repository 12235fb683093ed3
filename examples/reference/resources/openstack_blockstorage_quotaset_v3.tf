resource "openstack_blockstorage_quotaset_v3" "analytics" {
  project_id = "6f1c0b7e2d8a4c39b5e4a1d07c92f3ab"
  volumes    = 40
  gigabytes  = 8000

  volume_type_quota = {
    gigabytes_nvme = 1000
  }
}
