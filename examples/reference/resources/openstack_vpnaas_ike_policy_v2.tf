resource "openstack_vpnaas_ike_policy_v2" "strong" {
  name                 = "strong"
  ike_version          = "v2"
  encryption_algorithm = "aes-256"
  pfs                  = "group14"
}

# --- suite ---

after {
  description    = "For the office"
  auth_algorithm = "sha256"

  lifetime {
    value = 7200
  }
}

refused "room for one" {
  lifetime {
    value = 600
  }

  lifetime {
    value = 700
  }
}
