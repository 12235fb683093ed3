data "ovh_location" "paris" {
  name = "eu-west-par"
}

# --- suite ---

expect {
  type         = "REGION-3-AZ"
  city_name    = "Paris"
  opening_year = 2023
}
