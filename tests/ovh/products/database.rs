//! What the suite cannot derive for managed databases.

use std::cell::RefCell;

use serde_json::{Value, json};
use tetra_harness::{Action, Apply, Cli, Fail, Plan, Step};
use tetra_ovh_sim::{Effect, Fault, PROJECT};

use crate::support::{arm, scenario, sent, simulator};

const CLUSTER: &str = "ovh_cloud_project_database.it";
const NODE: &str = "nodes { region = \"GRA\" };";

/// `ovh_cloud_project_databaseSUFFIX.LABEL`. Arguments are separated by `;`.
fn block(suffix: &str, label: &str, arguments: &str) -> String {
    let arguments = format!("service_name = \"{PROJECT}\"; {arguments}").replace(';', "\n");
    format!("resource \"ovh_cloud_project_database{suffix}\" \"{label}\" {{\n{arguments}\n}}\n")
}

fn cluster(engine: &str, arguments: &str) -> String {
    block("", "it", &format!(r#"engine = "{engine}"; version = "8"; plan = "business"; flavor = "db1-4"; {arguments}"#))
}

fn member(suffix: &str, label: &str, arguments: &str) -> String {
    block(suffix, label, &format!("cluster_id = {CLUSTER}.id; {arguments}"))
}

#[test]
fn plans_warn_before_data_is_lost_and_nodes_are_added_in_place() {
    let cloud = simulator();
    let kafka = |nodes: &str, more: &str| cluster("kafka", &format!("{nodes} {more}"));
    let topic =
        |label: &str, arguments: &str| member("_kafka_topic", label, &format!("name = \"{label}\"; {arguments}"));
    let mysql =
        block("", "sql", &format!(r#"engine = "mysql"; version = "8"; plan = "essential"; flavor = "db1-4"; {NODE}"#));
    let database = block(
        "_database",
        "shop",
        r#"engine = "mysql"; cluster_id = ovh_cloud_project_database.sql.id; name = "shop""#,
    );
    let topics = topic("orders", "partitions = 3") + &topic("clicks", "retention_hours = -1");
    let protected = "kafka_rest_api = true; deletion_protection = true";
    scenario(&cloud)
        .step(Apply::config(kafka(&NODE.repeat(3), protected) + &topics + &mysql + &database))
        .step(
            Plan::config(
                kafka(&NODE.repeat(3), protected)
                    + &topic("orders", "partitions = 2")
                    + &topic("clicks", "retention_hours = 24")
                    + &mysql,
            )
            .expect("ovh_cloud_project_database_kafka_topic.clicks", Action::Update)
            .warns("the topic's messages will be lost")
            .warns("A lower `retention_hours` loses data")
            .warns("the database's tables and their data"),
        )
        .step(
            Plan::config(kafka(&NODE.replace("GRA", "SBG").repeat(3), protected))
                .warns("all the data and users in the cluster will be lost")
                .warns("The cluster is protected from deletion"),
        )
        .step(Apply::config(kafka(&NODE.repeat(4), "")).expect(CLUSTER, Action::Update))
        .run(Cli::Tofu);
}

#[test]
fn a_password_that_is_shown_once_outlasts_lost_replies_and_errors() {
    const USER: &str = "ovh_cloud_project_database_valkey_user.app";
    let cloud = simulator();
    let config = |reset: &str| {
        cluster("valkey", NODE)
            + &member("_valkey_user", "app", &format!(r#"name = "app"; password_reset = "{reset}""#))
    };
    let first = RefCell::new(String::new());
    scenario(&cloud)
        .step(arm(
            &cloud,
            [Fault::on("POST", "/user", Effect::LoseReply), Fault::on("POST", "/reset", Effect::LoseReply)],
        ))
        .step(Apply::config(config("first")).check(|state| {
            first.replace(state.string(USER, "password"));
            assert!(first.borrow().starts_with("pw"));
        }))
        .step(arm(&cloud, [Fault::on("POST", "/reset", Effect::FailTasks(vec![]))]))
        .step(Fail::apply(config("second"), "status ERROR"))
        .step(Step::outside(|state| {
            let second = state.string(USER, "password");
            assert!(second.starts_with("pw") && second != *first.borrow());
            assert_eq!(state.string(USER, "password_reset"), "second");
        }))
        .run(Cli::Tofu);
}

#[test]
fn the_administrator_is_taken_over_and_neither_stripped_nor_deleted() {
    const ADMIN: &str = "ovh_cloud_project_database_mongodb_user.admin";
    let cloud = simulator();
    let admin = |roles: &str| {
        cluster("mongodb", NODE) + &member("_mongodb_user", "admin", &format!("name = \"admin\"; {roles}"))
    };
    scenario(&cloud)
        .step(Apply::config(admin("")).warns("password will be reset").check(|state| {
            assert!(state.string(ADMIN, "password").starts_with("pw"));
            assert_eq!(sent(&cloud, "PUT"), Vec::<Value>::new());
        }))
        .step(Apply::config(admin(r#"roles = ["root@admin"]"#)).check(|_| {
            assert_eq!(sent(&cloud, "PUT"), [json!({ "roles": ["root@admin"] })]);
        }))
        .step(Apply::config(cluster("mongodb", NODE)).check(|_| assert_eq!(sent(&cloud, "DELETE").len(), 0)))
        .run(Cli::Tofu);
}
