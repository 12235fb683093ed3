resource "openstack_blockstorage_volume_type_v3" "shared" {
  name        = "shared-ssd"
  description = "For clustered file systems"
  is_public   = true

  extra_specs = {
    volume_backend_name = "ssd"
    multiattach         = "<is> True"
  }
}
