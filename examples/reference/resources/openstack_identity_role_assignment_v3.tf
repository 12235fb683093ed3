data "openstack_identity_role_v3" "member" {
  name = "member"
}

resource "openstack_identity_project_v3" "shop" {
  name = "shop"
}

resource "openstack_identity_group_v3" "operators" {
  name = "operators"
}

resource "openstack_identity_role_assignment_v3" "operators" {
  role_id    = data.openstack_identity_role_v3.member.id
  group_id   = openstack_identity_group_v3.operators.id
  project_id = openstack_identity_project_v3.shop.id
}

# --- suite ---

suite {
  login  = "admin"
  unique = ["shop", "operators"]
}
