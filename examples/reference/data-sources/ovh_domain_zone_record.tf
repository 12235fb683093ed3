data "ovh_domain_zone_record" "www" {
  zone_name = "example.com"
  id        = 5301234567
}

# --- suite ---

resource "ovh_domain_zone_record" "www" {
  zone      = "example.com"
  subdomain = "www"
  fieldtype = "A"
  target    = "192.0.2.10"
}

instead {
  id = ovh_domain_zone_record.www.id
}

expect {
  field_type = "A"
  sub_domain = "www"
  target     = "192.0.2.10"
}
