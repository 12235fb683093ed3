data "ovh_dedicated_installation_template" "debian" {
  template_name = "debian13_64"
}

# --- suite ---

expect {
  bit_format  = 64
  filesystems = ["ext4", "swap", "xfs"]
  inputs      = [{ name = "sshKey" }]
  project     = [{ os = [{ release_notes = "https://example.com/notes" }], usage = [{ name = "" }] }]
}
