//! Designate.

use serde_json::json;
use tetra_harness::Action::Update;
use tetra_harness::{Apply, Cli, Plan, State};

use crate::support::Service::Dns;
use crate::support::{Project, unique};

const ZONE: &str = "openstack_dns_zone_v2.it";

fn zone(name: &str, more: &str) -> String {
    format!(
        "resource \"openstack_dns_zone_v2\" \"it\" {{\nname = \"{name}\"\nemail = \"dns@example.org\"\n{more}\n}}\n"
    )
}

fn record_set(kind: &str, name: &str, records: &str, more: &str) -> String {
    format!(
        r#"resource "openstack_dns_recordset_v2" "{kind}" {{
          zone_id = {ZONE}.id
          type    = "{kind}"
          name    = "{name}"
          records = [{records}]
          {more}
        }}
        "#
    )
}

#[test]
fn records_settle_in_any_spelling_and_a_real_change_is_seen() {
    let (project, domain) = (Project::new(), unique("example") + ".com");
    let spellings = [
        ("AAAA", r#""2001:db8::1", "2001:db8::2""#, r#""2001:DB8:0:0::2", "2001:0db8::0001""#),
        ("MX", r#""10 a.example.org.", "20 b.example.org.""#, r#""20 B.example.org", "10 a.EXAMPLE.org""#),
        ("TXT", r#""\"v=spf1 -all\"", "\"Token\"""#, r#""Token", "v=spf1 -all""#),
    ];
    let clean = spellings.map(|(kind, records, _)| record_set(kind, &format!("www.{domain}."), records, "")).concat();
    let loose = spellings.map(|(kind, _, records)| record_set(kind, &format!("WWW.{domain}"), records, "")).concat();
    let (clean, loose) = (zone(&format!("{domain}."), "") + &clean, zone(&domain.to_uppercase(), "") + &loose);
    let is_served_as_meant = |state: &State| {
        let path = format!("/v2/zones/{}/recordsets?type=TXT", state.id(ZONE));
        let records = &project.member().api.get(Dns, &path)["recordsets"][0]["records"];
        assert!(records.as_array().unwrap().contains(&json!("\"v=spf1 -all\"")), "{records}");
    };
    project
        .member()
        .scenario()
        .step(Apply::config(&loose).check(is_served_as_meant))
        .step(Apply::config(&clean).check(is_served_as_meant))
        .step(
            Plan::config(clean.replace("Token", "token"))
                .expect("openstack_dns_recordset_v2.TXT", Update)
                .nothing_else(),
        )
        .run(Cli::Tofu);
}

#[test]
fn an_administrator_manages_a_zone_of_another_project() {
    let (ours, theirs, domain) = (Project::new(), Project::new(), unique("example") + ".com.");
    let owner = format!("project_id = \"{}\"", theirs.id);
    let config = |address: &str| zone(&domain, &owner) + &record_set("A", &domain, &format!("{address:?}"), &owner);
    let they_see = |state: &State| {
        let found = theirs.member().api.get(Dns, &format!("/v2/zones/{}/recordsets?type=A", state.id(ZONE)));
        assert_eq!(found["recordsets"][0]["records"], json!(["192.0.2.2"]));
    };
    ours.admin()
        .scenario()
        .step(Apply::config(config("192.0.2.1")))
        .step(Apply::config(config("192.0.2.2")).check(they_see))
        .check_destroyed(|_| assert_eq!(theirs.member().api.get(Dns, "/v2/zones")["zones"], json!([])))
        .run(Cli::Tofu);
}
