resource "openstack_networking_addressscope_v2" "campus" {
  name = "campus"
}

# --- suite ---

data "openstack_networking_addressscope_v2" "found" {
  name = openstack_networking_addressscope_v2.campus.name

  lifecycle {
    postcondition {
      condition     = self.id == openstack_networking_addressscope_v2.campus.id
      error_message = "It did not find what was made."
    }
  }
}

after {
  name = "site"
}

after "replace" {
  ip_version = 6
}
