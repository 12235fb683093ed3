resource "openstack_fw_rule_v2" "https" {
  name             = "https"
  action           = "allow"
  protocol         = "tcp"
  destination_port = "443"
}

# --- suite ---

data "openstack_fw_rule_v2" "found" {
  rule_id    = openstack_fw_rule_v2.https.id
  depends_on = [openstack_fw_rule_v2.https]

  lifecycle {
    postcondition {
      condition     = self.protocol == openstack_fw_rule_v2.https.protocol
      error_message = "It did not find what was made."
    }
  }
}

after {
  description       = "From the office"
  source_ip_address = "192.0.2.0/24"
  source_port       = "1024:65535"
  enabled           = false
}

after {
  protocol          = "any"
  source_port       = null
  destination_port  = null
  source_ip_address = "2001:db8::/48"
  ip_version        = 6
}

spelled {
  action           = "ALLOW"
  protocol         = "TCP"
  destination_port = "443:443"
}
