resource "openstack_identity_application_credential_v3" "inventory" {
  name       = "inventory"
  roles      = ["reader"]
  expires_at = "2035-01-01T00:00:00Z"

  access_rules {
    service = "compute"
    method  = "GET"
    path    = "/v2.1/servers/detail"
  }
}

# --- suite ---

after "replace" {
  description = "Lists the servers"
  expires_at  = "2036-01-01T02:00:00+02:00"
}

spelled {
  expires_at = "2035-01-01T02:00:00+02:00"
}

suite {
  unique = ["inventory"]
}
