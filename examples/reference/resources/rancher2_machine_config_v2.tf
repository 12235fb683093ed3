resource "rancher2_machine_config_v2" "worker" {
  generate_name = "worker"

  vsphere_config {
    datacenter  = "/dc1"
    clone_from  = "/dc1/vm/templates/ubuntu-24.04"
    datastore   = "/dc1/datastore/fast"
    network     = ["/dc1/network/nodes"]
    cpu_count   = "8"
    memory_size = "16384"
  }
}
