resource "openstack_identity_user_v3" "deploy" {
  name = "deploy"
}

resource "openstack_identity_group_v3" "operators" {
  name = "operators"
}

resource "openstack_identity_user_membership_v3" "deploy" {
  user_id  = openstack_identity_user_v3.deploy.id
  group_id = openstack_identity_group_v3.operators.id
}

# --- suite ---

suite {
  login  = "admin"
  unique = ["deploy", "operators"]
}
