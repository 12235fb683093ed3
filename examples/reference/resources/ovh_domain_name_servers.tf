resource "ovh_domain_name_servers" "main" {
  domain = "example.net"

  servers {
    host = "ns1.example.com"
  }

  servers {
    host = "ns2.example.com"
  }
}

# --- suite ---

after {
  servers {
    host = "ns1.example.com"
  }

  servers {
    host = "ns.example.net"
    ip   = "192.0.2.53"
  }
}

rival {
  servers {
    host = "ns1.example.org"
  }

  servers {
    host = "ns2.example.org"
  }
}

suite {
  exempt = { "adopted" = "The simulator has no list of domains." }
}
