data "ovh_vrackservicess" "all" {}

# --- suite ---

expect {
  vrackservicess = [{ id = "vrs-a1b-c2d-e3f-g4h" }]
}
