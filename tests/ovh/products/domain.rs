//! Refreshing zones, and the loss of records and mail.

use serde_json::json;
use tetra_harness::{Action, Apply, Cli, Fail, Plan};
use tetra_ovh_sim::{Effect, Fault, Simulator};

use crate::support::{arm, scenario, simulator};

const RECORDS: usize = 20;

fn records(ttl: u32) -> String {
    format!(
        r#"resource "ovh_domain_zone_record" "many" {{
          count     = {RECORDS}
          zone      = "example.com"
          subdomain = "host${{count.index}}"
          fieldtype = "A"
          target    = "192.0.2.${{count.index}}"
          ttl       = {ttl}
        }}"#
    )
}

fn assert_few_refreshes_and_one_last(cloud: &Simulator) {
    let calls = cloud.take_calls();
    let writes = calls.iter().filter(|call| call.request.method != "GET");
    let is_refresh: Vec<_> = writes.map(|call| call.request.target.ends_with("/refresh")).collect();
    let refreshes = is_refresh.iter().filter(|it| **it).count();
    assert_eq!(is_refresh.len() - refreshes, RECORDS);
    assert!(refreshes <= RECORDS / 2, "{refreshes} refreshes");
    assert_eq!(is_refresh.last(), Some(&true));
}

#[test]
fn changes_that_are_made_together_share_a_refresh() {
    let cloud = simulator();
    let check = |_: &_| assert_few_refreshes_and_one_last(&cloud);
    scenario(&cloud)
        .step(Apply::config(records(60)).parallelism(RECORDS).check(check))
        .step(Apply::config(records(120)).parallelism(RECORDS).check(check))
        .step(Apply::config("").parallelism(RECORDS).check(check))
        .step(arm(&cloud, [Fault::on("POST", "/refresh", Effect::Status(403))]))
        .step(Fail::apply(records(60), "is not served until the zone is refreshed"))
        .run(Cli::Tofu);
}

#[test]
fn keys_that_get_new_ids_while_they_are_read_are_not_taken_for_gone() {
    let cloud = simulator();
    let config = r#"resource "ovh_domain_ds_records" "it" {
      domain = "example.net"
      ds_records {
        algorithm  = "ED25519"
        flags      = "KEY_SIGNING_KEY"
        public_key = "l02Woi0iS8Aa25FQkUd9RMzZHJpBoRQwAQEX1SxZJA4="
        tag        = 3613
      }
    }"#;
    scenario(&cloud)
        .step(Apply::config(config))
        .step(arm(&cloud, [Fault::on("GET", "/dsRecord", Effect::Answer(200, json!([999_999])))]))
        .step(Plan::config(config).nothing_else())
        .run(Cli::Tofu);
}

fn zone_and_mailbox(name: &str) -> String {
    format!(
        r#"resource "ovh_domain_zone_import" "it" {{
          zone_name = "example.org"
          zone_file = "{name} IN A 192.0.2.1"
        }}
        resource "ovh_email_domain_account" "it" {{
          domain       = "example.com"
          account_name = "{name}"
          password     = "correct-horse-7"
        }}
        resource "ovh_domain_zone_record" "unnumbered" {{
          zone      = "example.com"
          fieldtype = "TXT"
          target    = "hello"
        }}"#
    )
}

#[test]
fn plans_warn_of_losing_records_and_mail() {
    let cloud = simulator();
    // The API sometimes makes a record and answers with the id 0.
    let (_, made) =
        cloud.ask("POST", "/domain/zone/example.com/record", &json!({"fieldType": "TXT", "target": "hello"}));
    let unnumbered = Fault::on("POST", "/record", Effect::Answer(200, json!({"id": 0})));
    let bad_file = Fault::on("POST", "/import", Effect::FailTasks(vec!["line 1 is no record".into()]));
    scenario(&cloud)
        .step(arm(&cloud, [unnumbered, bad_file]))
        .step(Fail::apply(zone_and_mailbox("shop"), "line 1 is no record"))
        .step(
            Apply::config(zone_and_mailbox("shop"))
                .expect("ovh_domain_zone_import.it", Action::Create)
                .warns("every record that it lacks is deleted")
                .attr("ovh_domain_zone_record.unnumbered", "id", made["id"].to_string().as_str()),
        )
        .step(
            Plan::config(zone_and_mailbox("store"))
                .expect("ovh_domain_zone_import.it", Action::Update)
                .warns("erases every record of the zone")
                .warns("all the mail in the mailbox"),
        )
        .step(Plan::config("").warns("all the zone's records"))
        .run(Cli::Tofu);
}
