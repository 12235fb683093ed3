variable "temp_url_key" {
  type      = string
  sensitive = true
}

resource "openstack_objectstorage_account_v1" "this" {
  metadata = {
    Temp-URL-Key = var.temp_url_key
  }
}
