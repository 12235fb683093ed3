resource "openstack_blockstorage_volume_v3" "scratch" {
  size = 10
}

resource "openstack_blockstorage_volume_attach_v3" "render_node" {
  volume_id  = openstack_blockstorage_volume_v3.scratch.id
  host_name  = "render-01"
  device     = "/dev/vdc"
  ip_address = "192.0.2.21"
  initiator  = "iqn.2026-01.com.example:render-01"

  # The host has the CHAP password already.
  omit_credentials = true
}

# --- suite ---

after {
  omit_credentials = false
}

after "replace" {
  device = "/dev/vdd"
}

suite {
  # Upstream finds its attachment by the host's name, which only an administrator sees.
  login = "admin"

  exempt = {
    "import.data"               = "Cinder gives the connection only for a host's name, so the first apply learns it."
    "import.driver_volume_type" = "It comes with the connection."
    "stall"                     = "The reservation cannot be taken back while every request hangs. The error says how to reset it."
    "rival"                     = "An update writes nothing to Cinder."
  }
}
