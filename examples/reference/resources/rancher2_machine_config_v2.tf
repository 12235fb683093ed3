resource "rancher2_machine_config_v2" "worker" {
  generate_name = "worker"
  annotations   = { contact = "ops@example.com" }

  vsphere_config {
    datacenter  = "/dc1"
    clone_from  = "/dc1/vm/templates/ubuntu-24.04"
    datastore   = "/dc1/datastore/fast"
    network     = ["/dc1/network/nodes"]
    cpu_count   = "8"
    memory_size = "16384"
  }
}

# --- suite ---

after {
  labels      = { team = "shop" }
  annotations = { owner = "platform" }

  vsphere_config {
    datacenter  = "/dc1"
    clone_from  = "/dc1/vm/templates/ubuntu-24.04"
    network     = ["/dc1/network/nodes", "/dc1/network/storage"]
    cpu_count   = "16"
    memory_size = "16384"
    tags        = ["urn:vmomi:InventoryServiceTag:shop"]
  }
}

after "replace" {
  generate_name = "batch"
}

rival {
  vsphere_config {
    datacenter  = "/dc1"
    clone_from  = "/dc1/vm/templates/ubuntu-24.04"
    datastore   = "/dc1/datastore/fast"
    network     = ["/dc1/network/nodes"]
    cpu_count   = "12"
    memory_size = "16384"
  }
}
