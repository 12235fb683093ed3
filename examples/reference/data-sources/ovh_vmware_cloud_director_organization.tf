data "ovh_vmware_cloud_director_organization" "shop" {
  organization_id = "org-5c2e7b90-3d41-4f8a-a6b7-1e9d0c4f2a58"
}

# --- suite ---

expect {
  current_state   = { full_name = "Shop", api_url = "https://vcd.example.com/api" }
  resource_status = "READY"
}
