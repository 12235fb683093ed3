variable "service_name" {}

resource "ovh_cloud_project_kube" "shop" {
  service_name = var.service_name
  name         = "shop"
  region       = "GRA11"
}

resource "ovh_cloud_project_kube_nodepool" "web" {
  service_name  = var.service_name
  kube_id       = ovh_cloud_project_kube.shop.id
  name          = "web"
  flavor_name   = "b3-8"
  desired_nodes = 3
}

# --- suite ---

after {
  desired_nodes = 4
  max_nodes     = 6
  autoscale     = true

  autoscaling_scale_down_utilization_threshold = 0.6

  attach_floating_ips {
    enabled = true
  }

  template {
    metadata {
      annotations = {}
      finalizers  = []
      labels      = { tier = "web", "example.com/edge" = "" }
    }
    spec {
      unschedulable = false
      taints        = [{ key = "dedicated", effect = "NoSchedule" }]
    }
  }
}

after {
  template = null
}

after "replace" {
  flavor_name = "b3-16"
}

refused "Each taint needs" {
  template {
    metadata {
      annotations = {}
      finalizers  = []
      labels      = {}
    }
    spec {
      unschedulable = false
      taints        = [{ key = "dedicated" }]
    }
  }
}
