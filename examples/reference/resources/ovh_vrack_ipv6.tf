resource "ovh_vrack_ipv6" "public" {
  service_name = "pn-10042"
  block        = "2001:db8:100::/56"
  bridged_subrange {
    slaac = "enabled"
  }
}

# --- suite ---

after {
  bridged_subrange {
    slaac = "disabled"
  }
}

rival {
  bridged_subrange {
    slaac = "disabled"
  }
}

after "replace" {
  service_name = "pn-10043"
}

suite {
  import_id = "${self.service_name},${self.block}"
}
