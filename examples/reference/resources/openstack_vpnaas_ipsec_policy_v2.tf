resource "openstack_vpnaas_ipsec_policy_v2" "strong" {
  name                 = "strong"
  encryption_algorithm = "aes-256"
  auth_algorithm       = "sha256"

  lifetime {
    value = 1800
  }
}

# --- suite ---

after {
  description        = "For the office"
  pfs                = "group14"
  encapsulation_mode = "transport"

  lifetime {
    value = 7200
  }
}

refused "not a cipher" {
  encryption_algorithm = "aes-512"
}
