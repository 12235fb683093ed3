resource "openstack_identity_inherit_role_assignment_v3" "auditors" {
  role_id    = data.openstack_identity_role_v3.reader.id
  group_id   = openstack_identity_group_v3.auditors.id
  project_id = openstack_identity_project_v3.retail.id
}

data "openstack_identity_role_v3" "reader" {
  name = "reader"
}

resource "openstack_identity_project_v3" "retail" {
  name = "retail"
}

resource "openstack_identity_group_v3" "auditors" {
  name = "auditors"
}

# --- suite ---

suite {
  login  = "admin"
  unique = ["retail", "auditors"]
}
