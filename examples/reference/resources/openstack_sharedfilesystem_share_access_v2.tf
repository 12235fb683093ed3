resource "openstack_sharedfilesystem_share_access_v2" "web" {
  share_id     = openstack_sharedfilesystem_share_v2.uploads.id
  access_type  = "ip"
  access_to    = "10.20.0.0/24"
  access_level = "rw"
}

resource "openstack_sharedfilesystem_share_v2" "uploads" {
  name        = "uploads"
  share_proto = "NFS"
  size        = 2
}

# --- suite ---

after "replace" {
  access_level = "ro"
}

suite {
  may_take_twins = true
}
