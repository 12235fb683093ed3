data "ovh_domain_zone" "main" {
  name = "example.com"
}

# --- suite ---

expect {
  name_servers = ["dns1.example.net", "ns1.example.net"]
}
