resource "ovh_domain_ds_records" "main" {
  domain = "example.net"

  ds_records {
    algorithm  = "ED25519"
    flags      = "KEY_SIGNING_KEY"
    public_key = "l02Woi0iS8Aa25FQkUd9RMzZHJpBoRQwAQEX1SxZJA4="
    tag        = 3613
  }
}

# --- suite ---

after {
  ds_records {
    algorithm  = "RSASHA256"
    flags      = "ZONE_SIGNING_KEY"
    public_key = "AwEAAcFcGsaxxdgiuuGmCkVImy4h99Cq"
    tag        = 9033
  }
}

rival {
  ds_records {
    algorithm  = "ED25519"
    flags      = "KEY_SIGNING_KEY"
    public_key = "zPnZ/QwEe7S8C5SPz2OfS5RR40ATk2/rYnE9xHIEijs="
    tag        = 35217
  }
}

suite {
  exempt = { "adopted" = "The simulator has no list of domains." }
}
