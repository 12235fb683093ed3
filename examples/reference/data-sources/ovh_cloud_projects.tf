data "ovh_cloud_projects" "all" {}

# --- suite ---

expect {
  projects = [{ status = "ok" }, { plan_code = "project.2018" }]
}
