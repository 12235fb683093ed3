data "ovh_vmware_cloud_director_backup" "shop" {
  backup_id = "org-5c2e7b90-3d41-4f8a-a6b7-1e9d0c4f2a58-veeam-backup"
}

# --- suite ---

expect {
  current_state = { offers = [{ name = "SILVER", quota_in_tb = 100, used_space_in_gb = 12.5 }] }
}
