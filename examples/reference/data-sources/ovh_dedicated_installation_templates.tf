data "ovh_dedicated_installation_templates" "all" {}

# --- suite ---

expect {
  result = ["debian12_64", "debian13_64"]
}
