resource "ovh_domain_zone_dynhost_record" "office" {
  zone_name  = "example.com"
  sub_domain = "office"
  ip         = "192.0.2.20"
}

# --- suite ---

after {
  sub_domain = "depot"
  ip         = "192.0.2.21"
}

rival {
  ip = "192.0.2.22"
}
