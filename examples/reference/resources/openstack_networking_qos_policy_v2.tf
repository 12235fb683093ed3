resource "openstack_networking_qos_policy_v2" "bronze" {
  name        = "bronze"
  description = "For test machines"
}

# --- suite ---

data "openstack_networking_qos_policy_v2" "found" {
  name = openstack_networking_qos_policy_v2.bronze.name

  lifecycle {
    postcondition {
      condition     = self.id == openstack_networking_qos_policy_v2.bronze.id && self.revision_number > 0
      error_message = "It did not find what was made."
    }
  }
}

after {
  description = "For batch jobs"
  shared      = true
  tags        = ["cheap"]
}

suite {
  login  = "admin"
  unique = ["bronze"]

  exempt = {
    "drift.tags" = "It names only what must be there. What others add shows in `all_tags`."
  }
}
