resource "ovh_domain_zone_record" "spf" {
  zone      = "example.com"
  subdomain = "shop"
  fieldtype = "TXT"
  target    = "v=spf1 mx -all"
}

# --- suite ---

after {
  target = "v=spf1 a mx -all"
  ttl    = 300
}

after {
  subdomain = "store"
}

after "replace" {
  subdomain = null
  fieldtype = "A"
  target    = "192.0.2.10"
}

refused "at least 60" {
  ttl = 30
}

suite {
  import_id = "${self.id}.${self.zone}"
}
