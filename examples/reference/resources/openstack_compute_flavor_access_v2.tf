variable "project_id" {
  type = string
}

resource "openstack_compute_flavor_access_v2" "analytics" {
  flavor_id = openstack_compute_flavor_v2.huge.id
  tenant_id = var.project_id
}

resource "openstack_compute_flavor_v2" "huge" {
  name      = "huge"
  vcpus     = 64
  ram       = 524288
  disk      = 100
  is_public = false
}

# --- suite ---

data "openstack_compute_hypervisor_v2" "found" {
  depends_on = [openstack_compute_flavor_access_v2.analytics]

  lifecycle {
    postcondition {
      condition     = self.state == "up" && self.vcpus > 0
      error_message = "It did not find what was made."
    }
  }
}

data "openstack_compute_limits_v2" "found" {
  project_id = openstack_compute_flavor_access_v2.analytics.tenant_id

  lifecycle {
    postcondition {
      condition     = self.max_total_keypairs > 0 && self.max_total_ram_size != 0 && self.total_ram_used >= 0
      error_message = "It did not find what was made."
    }
  }
}

suite {
  login  = "admin"
  unique = ["huge"]
}
