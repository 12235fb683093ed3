data "ovh_hosting_privatedatabase_user_grant" "editor" {
  service_name  = "ab12345-001"
  user_name     = "editor"
  database_name = "blog"
}

# --- suite ---

variable "password" {
  sensitive = true
}

resource "ovh_hosting_privatedatabase_database" "blog" {
  service_name  = "ab12345-001"
  database_name = "blog"
}

resource "ovh_hosting_privatedatabase_user" "editor" {
  service_name = "ab12345-001"
  user_name    = "editor"
  password     = var.password
}

resource "ovh_hosting_privatedatabase_user_grant" "editor" {
  service_name  = "ab12345-001"
  user_name     = ovh_hosting_privatedatabase_user.editor.user_name
  database_name = ovh_hosting_privatedatabase_database.blog.database_name
  grant         = "rw"
}

expect {
  grant = "rw"
  id    = "ab12345-001/editor/blog/rw"
}
