resource "ovh_hosting_privatedatabase_database" "shop" {
  service_name  = "ab12345-001"
  database_name = "shop"
}

# --- suite ---

after "replace" {
  database_name = "billing"
}
