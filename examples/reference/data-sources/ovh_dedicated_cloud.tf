data "ovh_dedicated_cloud" "shop" {
  service_name = "pcc-192-0-2-10"
}

# --- suite ---

expect {
  can_migrate_to_vcd = true
  v_scope_url        = "https://pcc.example.com/vScope"
  version            = { major = "8.0" }
}
