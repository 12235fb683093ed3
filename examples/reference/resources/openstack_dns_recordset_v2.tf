resource "openstack_dns_recordset_v2" "mail" {
  zone_id = openstack_dns_zone_v2.shop.id
  name    = "example.com."
  type    = "MX"
  records = ["10 mx1.example.com.", "20 mx2.example.com."]
}

resource "openstack_dns_zone_v2" "shop" {
  name  = "example.com."
  email = "hostmaster@example.org"
}

# --- suite ---

after {
  description = "One server"
  ttl         = 300
  records     = ["10 mx3.example.com."]
}

after "replace" {
  type    = "TXT"
  records = ["v=spf1 mx -all", "token"]
}

after "replace" {
  type    = "AAAA"
  records = ["2001:DB8:0::1"]
}

spelled {
  name    = "example.COM"
  records = ["20  MX2.example.com", "10 mx1.example.com"]
}

suite {
  unique = ["example"]
}
