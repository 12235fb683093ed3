data "rancher2_project_role_template_binding" "developers" {
  project_id = "c-4m9tq:p-7xk2d"
  name       = "developers"
}
