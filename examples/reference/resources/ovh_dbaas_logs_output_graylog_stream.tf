resource "ovh_dbaas_logs_output_graylog_stream" "shop" {
  service_name = "ldp-ab-12345"
  title        = "shop"
  description  = "Logs of the shop"
}

# --- suite ---

after {
  description              = "Logs of the whole shop"
  cold_storage_enabled     = true
  cold_storage_compression = "ZSTD"
  cold_storage_retention   = 2
  indexing_max_size        = 50
  indexing_enabled         = true
}

after "replace" {
  retention_id = "e61f7b29-4d05-48ca-a392-b8c0d5e7143f"
}

suite {
  exempt = {
    "drift.cold_storage_target" = "The published API no longer shows it."
  }
}
