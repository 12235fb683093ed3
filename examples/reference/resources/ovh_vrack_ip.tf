resource "ovh_vrack_ip" "public" {
  service_name = "pn-10042"
  block        = "203.0.113.0/28"
}

# --- suite ---

after "replace" {
  region = "eu-west-gra"
}

suite {
  import_id = "${self.service_name},${self.block}"
}
