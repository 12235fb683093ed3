resource "ovh_vrack_vrackservices" "storage" {
  service_name   = "pn-10042"
  vrack_services = "vrs-a1b-c2d-e3f-g4h"
}

# --- suite ---

after "replace" {
  service_name = "pn-10043"
}
