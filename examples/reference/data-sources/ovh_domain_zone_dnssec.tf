data "ovh_domain_zone_dnssec" "main" {
  zone_name = "example.com"
}

# --- suite ---

expect {
  status = "disabled"
}
