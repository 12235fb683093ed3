variable "kubernetes_image" {
  type = string
}

resource "openstack_containerinfra_cluster_v1" "shop" {
  name                = "shop"
  cluster_template_id = openstack_containerinfra_clustertemplate_v1.stable.id
  node_count          = 2
  labels              = { auto_healing_enabled = "true" }
  merge_labels        = true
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

resource "openstack_containerinfra_clustertemplate_v1" "next" {
  name          = "next"
  coe           = "kubernetes"
  image         = var.kubernetes_image
  flavor        = "m1.small"
  master_flavor = "m1.small"
  labels        = { kube_tag = "v1.34.1" }
}

data "openstack_containerinfra_cluster_v1" "found" {
  name = openstack_containerinfra_cluster_v1.shop.id

  lifecycle {
    postcondition {
      condition     = yamldecode(self.kubeconfig.raw_config).clusters[0].cluster.server == openstack_containerinfra_cluster_v1.shop.api_address
      error_message = "It did not find what was made."
    }
  }
}

after {
  node_count = 0
}

after {
  node_count          = 3
  cluster_template_id = openstack_containerinfra_clustertemplate_v1.next.id
}

suite {
  exempt = {
    "import.kubeconfig" = "Each import has a new certificate signed."
  }
}
