data "ovh_vrackservices" "storage" {
  vrack_services_id = "vrs-a1b-c2d-e3f-g4h"
}

# --- suite ---

expect {
  current_state = { region = "eu-west-gra" }
}
