variable "join_password" {
  type      = string
  sensitive = true
}

resource "openstack_sharedfilesystem_securityservice_v2" "office" {
  name     = "office"
  type     = "active_directory"
  domain   = "office.example.com"
  dns_ip   = "192.0.2.53"
  user     = "joiner"
  password = var.join_password
}

# --- suite ---

after {
  description = "The staff"
  ou          = "OU=Servers"
  server      = "dc.example.com"
  password    = "${var.join_password}-2"
}
