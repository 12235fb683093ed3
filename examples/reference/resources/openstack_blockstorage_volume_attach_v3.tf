resource "openstack_blockstorage_volume_v3" "scratch" {
  size = 50
}

resource "openstack_blockstorage_volume_attach_v3" "render_node" {
  volume_id  = openstack_blockstorage_volume_v3.scratch.id
  host_name  = "render-01"
  ip_address = "192.0.2.21"
  initiator  = "iqn.2026-01.com.example:render-01"

  # The host has the CHAP password already.
  omit_credentials = true
}
