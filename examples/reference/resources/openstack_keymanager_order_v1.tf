resource "openstack_keymanager_order_v1" "volumes" {
  type = "key"

  meta {
    name       = "volumes"
    algorithm  = "aes"
    bit_length = 256
    mode       = "cbc"
  }
}

# --- suite ---

after "replace" {
  type = "asymmetric"

  meta {
    algorithm  = "rsa"
    bit_length = 1024
    expiration = "2099-01-01T00:00:00Z"
  }
}
