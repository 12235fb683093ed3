data "ovh_me" "account" {}

# --- suite ---

expect {
  nichandle      = "simulated-ovh"
  ovh_subsidiary = "FR"
  urn            = "urn:v1:eu:resource:account:simulated-ovh"
  currency       = [{ code = "EUR" }]
}
