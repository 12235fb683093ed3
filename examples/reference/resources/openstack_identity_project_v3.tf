resource "openstack_identity_project_v3" "shop" {
  name        = "shop"
  description = "The web shop's servers"
  tags        = ["production"]
}

# --- suite ---

after {
  name        = "shop-staging"
  description = "For trying things out"
  enabled     = false
  tags        = ["staging", "eu"]
}

after {
  description = null
  tags        = null
}

refused "a comma" {
  tags = ["a,b"]
}

suite {
  login  = "admin"
  unique = ["shop"]
}
