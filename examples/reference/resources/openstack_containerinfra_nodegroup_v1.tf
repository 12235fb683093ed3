variable "kubernetes_image" {
  type = string
}

resource "openstack_containerinfra_nodegroup_v1" "batch" {
  name           = "batch"
  cluster_id     = openstack_containerinfra_cluster_v1.shop.id
  flavor_id      = "m1.medium"
  node_count     = 2
  min_node_count = 1
  max_node_count = 3
}

resource "openstack_containerinfra_cluster_v1" "shop" {
  name                = "shop"
  cluster_template_id = openstack_containerinfra_clustertemplate_v1.stable.id
  node_count          = 2
}

resource "openstack_containerinfra_clustertemplate_v1" "stable" {
  name          = "stable"
  coe           = "kubernetes"
  image         = var.kubernetes_image
  flavor        = "m1.small"
  master_flavor = "m1.small"
  labels        = { kube_tag = "v1.33.4" }
}

# --- suite ---

data "openstack_containerinfra_nodegroup_v1" "found" {
  cluster_id = openstack_containerinfra_cluster_v1.shop.id
  name       = openstack_containerinfra_nodegroup_v1.batch.name
  depends_on = [openstack_containerinfra_nodegroup_v1.batch]

  lifecycle {
    postcondition {
      condition     = self.flavor == "m1.medium"
      error_message = "It did not find what was made."
    }
  }
}

after {
  node_count     = 5
  min_node_count = 4
  max_node_count = 6
}

rival {
  node_count = 3
}

after {
  node_count     = 0
  min_node_count = 0
  max_node_count = null
}

suite {
  may_take_twins = true
}
