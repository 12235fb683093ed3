data "openstack_dns_zone_v2" "shop" {
  name = "example.com."
}

data "openstack_dns_zone_share_v2" "partner" {
  zone_id = data.openstack_dns_zone_v2.shop.id
}
