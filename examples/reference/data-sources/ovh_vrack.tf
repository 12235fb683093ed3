data "ovh_vrack" "backbone" {
  service_name = "pn-10042"
}

# --- suite ---

expect {
  iam = { urn = "urn:v1:eu:resource:vrack:pn-10042" }
}
