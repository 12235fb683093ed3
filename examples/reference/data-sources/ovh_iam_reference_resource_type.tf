data "ovh_iam_reference_resource_type" "all" {}

# --- suite ---

expect {
  types = ["account", "publicCloudProject", "vps"]
}
