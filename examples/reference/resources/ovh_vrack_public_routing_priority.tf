resource "ovh_vrack_public_routing_priority" "paris" {
  service_name = "pn-10042"
  region       = "eu-west-par"
  availability_zones = [
    { name = "eu-west-par-b", priority = 1 },
    { name = "eu-west-par-c", priority = 2 },
    { name = "eu-west-par-a", priority = 3 },
  ]
}

# --- suite ---

after {
  availability_zones = [
    { name = "eu-west-par-c", priority = 1 },
    { name = "eu-west-par-a", priority = 2 },
    { name = "eu-west-par-b", priority = 3 },
  ]
}

rival {
  availability_zones = [
    { name = "eu-west-par-a", priority = 1 },
    { name = "eu-west-par-b", priority = 2 },
    { name = "eu-west-par-c", priority = 3 },
  ]
}

after "replace" {
  service_name = "pn-10043"
  availability_zones = [
    { name = "eu-west-par-a", priority = 2 },
    { name = "eu-west-par-b", priority = 3 },
    { name = "eu-west-par-c", priority = 1 },
  ]
}
