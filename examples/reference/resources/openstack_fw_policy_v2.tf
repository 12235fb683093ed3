resource "openstack_fw_policy_v2" "web" {
  name    = "web"
  audited = true
  rules   = [openstack_fw_rule_v2.https.id, openstack_fw_rule_v2.ssh.id]
}

resource "openstack_fw_rule_v2" "https" {
  name             = "https"
  action           = "allow"
  protocol         = "tcp"
  destination_port = "443"
}

resource "openstack_fw_rule_v2" "ssh" {
  name             = "ssh"
  action           = "allow"
  protocol         = "tcp"
  destination_port = "22"
}

# --- suite ---

data "openstack_fw_policy_v2" "found" {
  policy_id = openstack_fw_policy_v2.web.id

  lifecycle {
    postcondition {
      condition     = length(self.rules) == 2
      error_message = "It did not find what was made."
    }
  }
}

after {
  description = "SSH first"
  rules       = [openstack_fw_rule_v2.ssh.id, openstack_fw_rule_v2.https.id]
}

refused "name two projects" {
  project_id = "a"
  tenant_id  = "b"
}
