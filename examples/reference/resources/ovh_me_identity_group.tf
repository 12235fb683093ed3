resource "ovh_me_identity_group" "operators" {
  name        = "operators"
  description = "On call for the shop"
}

# --- suite ---

after {
  description = "Day and night"
  role        = "REGULAR"
}

after "replace" {
  name = "night-shift"
}
