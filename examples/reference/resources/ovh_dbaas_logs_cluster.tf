resource "ovh_dbaas_logs_cluster" "main" {
  service_name                  = "ldp-ab-12345"
  cluster_id                    = "3f1c9a6e-7b52-4d08-a1e4-5c2d8e90b7f3"
  direct_input_allowed_networks = ["192.0.2.0/24"]
  query_allowed_networks        = ["198.51.100.0/24"]
}

# --- suite ---

after {
  archive_allowed_networks = ["198.51.100.0/24"]
  query_allowed_networks   = ["198.51.100.0/24", "203.0.113.0/24"]
}

rival {
  query_allowed_networks = ["192.0.2.0/28"]
}

suite {
  import_id = self.service_name
  exempt = {
    "secrets"                                      = "After an import the sensitive `initial_*` lists equal the plain arguments, which an error quotes."
    "import.initial_archive_allowed_networks"      = "The server keeps no history, so an import notes the present networks."
    "import.initial_direct_input_allowed_networks" = "The same."
    "import.initial_query_allowed_networks"        = "The same."
  }
}
