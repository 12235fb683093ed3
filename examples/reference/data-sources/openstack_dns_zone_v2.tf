data "openstack_dns_zone_v2" "shop" {
  name = "example.com."
}
