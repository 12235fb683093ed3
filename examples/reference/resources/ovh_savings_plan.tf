variable "service_name" {
  type = string
}

resource "ovh_savings_plan" "web" {
  service_name = var.service_name
  display_name = "Web servers"
  flavor       = "b3-8"
  period       = "P12M"
  size         = 4
  auto_renewal = true
}

# --- suite ---

after {
  display_name = "Web and mail servers"
  size         = 6
  auto_renewal = false
}

refused "cannot move to other regions" {
  deployment_type = "3AZ"
}

after "replace" {
  period = "P1M"
}

suite {
  exempt = {
    deleted  = "A savings plan cannot be deleted."
    campaign = "A savings plan outlives its destroy, which the audit would count as an orphan."
  }
}
