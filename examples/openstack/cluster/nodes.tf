# Controllers on separate hosts, and workers with a data volume each.

locals {
  controllers = toset([for number in range(var.controllers) : "controller-${number}"])
  workers     = toset([for number in range(var.workers) : "worker-${number}"])
  nodes       = setunion(local.controllers, local.workers)
}

resource "openstack_compute_keypair_v2" "operator" {
  name       = var.name
  public_key = var.public_key
}

resource "openstack_compute_servergroup_v2" "controllers" {
  name     = "${var.name}-controllers"
  policies = ["soft-anti-affinity"]
}

# With a port of its own, a node keeps its address when it is replaced.
resource "openstack_networking_port_v2" "node" {
  for_each           = local.nodes
  name               = "${var.name}-${each.key}"
  network_id         = openstack_networking_network_v2.nodes.id
  security_group_ids = [openstack_networking_secgroup_v2.nodes.id]

  fixed_ip {
    subnet_id = openstack_networking_subnet_v2.nodes.id
  }
}

resource "openstack_compute_instance_v2" "node" {
  for_each    = local.nodes
  name        = "${var.name}-${each.key}"
  image_name  = var.image
  flavor_name = var.flavor
  key_pair    = openstack_compute_keypair_v2.operator.name
  metadata    = { role = split("-", each.key)[0] }

  network {
    port = openstack_networking_port_v2.node[each.key].id
  }

  dynamic "scheduler_hints" {
    for_each = contains(local.controllers, each.key) ? [openstack_compute_servergroup_v2.controllers.id] : []
    content {
      group = scheduler_hints.value
    }
  }
}

resource "openstack_blockstorage_volume_v3" "data" {
  for_each             = local.workers
  name                 = "${var.name}-${each.key}-data"
  size                 = var.data_gib
  enable_online_resize = true
}

resource "openstack_compute_volume_attach_v2" "data" {
  for_each    = local.workers
  instance_id = openstack_compute_instance_v2.node[each.key].id
  volume_id   = openstack_blockstorage_volume_v3.data[each.key].id
}

output "node_addresses" {
  value = { for name, node in openstack_compute_instance_v2.node : name => node.access_ip_v4 }
}
