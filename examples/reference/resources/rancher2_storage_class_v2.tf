variable "cluster_id" {
  type = string
}

resource "rancher2_storage_class_v2" "replicated" {
  cluster_id          = var.cluster_id
  name                = "replicated"
  k8s_provisioner     = "driver.longhorn.io"
  parameters          = { numberOfReplicas = "3" }
  reclaim_policy      = "Retain"
  volume_binding_mode = "WaitForFirstConsumer"
  mount_options       = ["noatime"]
}

# --- suite ---

after {
  allow_volume_expansion = true
  mount_options          = ["discard", "noatime"]
  annotations            = { "storageclass.kubernetes.io/is-default-class" = "true" }
}

after "replace" {
  parameters = { numberOfReplicas = "2" }
}

rival {
  mount_options = ["relatime"]
}
