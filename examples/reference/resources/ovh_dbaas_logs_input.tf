data "ovh_dbaas_logs_input_engine" "logstash" {
  service_name  = "ldp-ab-12345"
  name          = "logstash"
  is_deprecated = false
}

resource "ovh_dbaas_logs_output_graylog_stream" "servers" {
  service_name = "ldp-ab-12345"
  title        = "servers"
  description  = "Logs of the servers"
}

resource "ovh_dbaas_logs_input" "beats" {
  service_name = "ldp-ab-12345"
  title        = "beats"
  description  = "Takes logs from Filebeat"
  engine_id    = data.ovh_dbaas_logs_input_engine.logstash.id
  stream_id    = ovh_dbaas_logs_output_graylog_stream.servers.id
  nb_instance  = 2

  configuration {
    logstash {
      input_section = "beats { port => 6514 }"
    }
  }
}

# --- suite ---

after {
  description        = "Takes logs from the servers"
  allowed_networks   = ["192.0.2.0/24"]
  nb_instance        = null
  autoscale          = true
  min_scale_instance = 2
  max_scale_instance = 4

  configuration {
    logstash {
      input_section  = "beats { port => 6514 }"
      filter_section = "mutate { remove_field => [\"agent\"] }"
    }
  }
}

refused "cannot be set together" {
  autoscale = true
}
