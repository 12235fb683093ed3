variable "kubernetes_image" {
  type = string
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

data "openstack_containerinfra_clustertemplate_v1" "found" {
  name = openstack_containerinfra_clustertemplate_v1.stable.id

  lifecycle {
    postcondition {
      condition     = self.coe == "kubernetes"
      error_message = "It did not find what was made."
    }
  }
}

after {
  name               = "current"
  labels             = { kube_tag = "v1.34.1", note = "it's \"new\"" }
  master_lb_enabled  = true
  docker_volume_size = 20
  http_proxy         = "http://proxy.example.com:3128"
  flavor             = "m1.medium"
}

refused "OS_MAGNUM_IMAGE" {
  image = null
}
