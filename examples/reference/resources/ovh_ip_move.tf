resource "ovh_ip_move" "shop" {
  ip = "203.0.113.77/32"

  routed_to {
    service_name = "loadbalancer-7f3a"
  }
}

# --- suite ---

after {
  routed_to {
    service_name = "ns3001.ip-203-0-113.eu"
  }
}

after {
  routed_to {
    service_name = ""
  }
}

rival {
  routed_to {
    service_name = "vps-5d1c.vps.ovh.net"
  }
}

suite {
  exempt = {
    "import.task_status"     = "It tells of a move that this resource made."
    "import.task_start_date" = "It tells of a move that this resource made."
  }
}
