data "ovh_domain_zone_records" "all" {
  zone_name = "example.com"
}

# --- suite ---

resource "ovh_domain_zone_record" "www" {
  zone      = "example.com"
  fieldtype = "A"
  target    = "192.0.2.10"
}

expect {
  ids = [ovh_domain_zone_record.www.id]
}
