resource "ovh_domain_zone_import" "main" {
  zone_name = "example.org"
  zone_file = <<-EOT
    $TTL 3600
    @   IN NS dns1.example.net.
    www IN A  192.0.2.10
  EOT
}

# --- suite ---

after {
  zone_file = "$TTL 3600\n@ IN NS dns1.example.net.\nwww IN A 192.0.2.11\n"
}

suite {
  exempt = {
    "drift.zone_file"  = "The server keeps no file. Drift is an export other than the stored one, which the updates check."
    "import.zone_file" = "The server keeps no file, so an import has its export, in other words than the configuration's."
  }
}
