resource "ovh_domain_zone_dnssec" "main" {
  zone_name = "example.com"
}

# --- suite ---

after "replace" {
  zone_name = "example.org"
}
