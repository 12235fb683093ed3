//! Logs Data Platform: a busy service, and the loss of logs.

use serde_json::json;
use tetra_harness::{Apply, Cli, Plan};
use tetra_ovh_sim::{Effect, Fault};

use crate::support::{arm, scenario, simulator};

fn outputs(years: u32, shards: u32) -> String {
    format!(
        r#"resource "ovh_dbaas_logs_output_graylog_stream" "it" {{
          service_name           = "ldp-ab-12345"
          title                  = "shop"
          description            = "Logs"
          cold_storage_retention = {years}
        }}
        resource "ovh_dbaas_logs_output_opensearch_index" "it" {{
          service_name = "ldp-ab-12345"
          suffix       = "shop"
          description  = "Documents"
          nb_shard     = {shards}
        }}
        resource "ovh_dbaas_logs_input" "it" {{
          service_name = "ldp-ab-12345"
          title        = "syslog"
          description  = "Servers"
          engine_id    = "b93a6d04-5e17-42f8-8dc9-31f7e0a2c645"
          stream_id    = ovh_dbaas_logs_output_graylog_stream.it.id
          configuration {{
            flowgger {{
              log_format  = "rfc5424"
              log_framing = "line"
            }}
          }}
        }}"#
    )
}

#[test]
fn a_busy_service_is_waited_for_and_plans_warn_of_losing_logs() {
    let cloud = simulator();
    let busy = || Effect::Answer(403, json!({"class": "Client::Forbidden::Busy", "message": "Service is busy"}));
    scenario(&cloud)
        .step(arm(&cloud, [Fault::on("POST", "/stream", busy()), Fault::on("POST", "/start", busy())]))
        .step(Apply::config(outputs(5, 1)).attr("ovh_dbaas_logs_input.it", "status", "RUNNING"))
        .step(Plan::config(outputs(1, 2)).warns("Older archives may be deleted").warns("the index's documents"))
        .step(Plan::config("").warns("the stream's logs and archives"))
        .run(Cli::Tofu);
}
