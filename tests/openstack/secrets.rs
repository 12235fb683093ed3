//! Secrets that reach their service without passing through state.

use serde_json::json;
use tetra_harness::Action::{Replace, Update};
use tetra_harness::{Apply, Cli, Plan, State};

use crate::support::Project;
use crate::support::Service::{Identity, KeyManager, Network};

const SECRET: &str = "openstack_keymanager_secret_v1.it";
const CREDENTIAL: &str = "openstack_identity_ec2_credential_v3.it";
const CONNECTION: &str = "openstack_vpnaas_site_connection_v2.it";
const USER: &str = "openstack_db_user_v1.it";

#[test]
fn write_only_values_arrive_and_rotate_and_are_stored_nowhere() {
    let project = Project::new();
    let user = project.member();
    let config = |version: u8| {
        let twin = |name: &str| format!("{name}_wo = \"hunter-{version}\"\n{name}_wo_version = {version}");
        include_str!("secrets.tf")
            .replace("# PAYLOAD", &twin("payload"))
            .replace("# SECRET", &twin("secret"))
            .replace("# PSK", &twin("psk"))
            .replace("# PASSWORD", &twin("password"))
    };
    let has_arrived = |secret: &'static str| {
        move |state: &State| {
            let payload = user.api.call(KeyManager, "GET", &format!("/v1/secrets/{}/payload", state.id(SECRET)));
            assert_eq!(payload.header("accept", "text/plain").succeed().text(), secret);
            let path = format!("/users/{}/credentials/OS-EC2/{}", user.id, state.id(CREDENTIAL));
            assert_eq!(user.api.get(Identity, &path)["credential"]["secret"], secret);
            let path = format!("/v2.0/vpn/ipsec-site-connections/{}", state.id(CONNECTION));
            assert_eq!(user.api.get(Network, &path)["ipsec_site_connection"]["psk"], json!(secret));
            assert!(!state.text().contains("hunter-"));
        }
    };
    user.scenario()
        .secrets(["hunter-1", "hunter-2"])
        .step(Apply::config(config(1)).check(has_arrived("hunter-1")))
        .step(Plan::config(config(1).replace("hunter-1", "hunter-2")).nothing_else())
        .step(
            Apply::config(config(2))
                .expect(CONNECTION, Update)
                .expect_all([SECRET, CREDENTIAL, USER], Replace)
                .check(has_arrived("hunter-2")),
        )
        .run(Cli::Tofu);
}

#[test]
fn a_payload_and_a_kubeconfig_are_read_ephemerally() {
    let project = Project::new();
    let secret = json!({"name": "database", "payload": "hunter-1", "payload_content_type": "text/plain"});
    project.member().api.post(KeyManager, "/v1/secrets", secret);
    let cluster = r#"
        resource "openstack_containerinfra_clustertemplate_v1" "it" {
          name          = "stable"
          coe           = "kubernetes"
          image         = "lab-kubernetes"
          flavor        = "m1.small"
          master_flavor = "m1.small"
        }
        resource "openstack_containerinfra_cluster_v1" "it" {
          name                = "shop"
          cluster_template_id = openstack_containerinfra_clustertemplate_v1.it.id
        }
        ephemeral "openstack_containerinfra_cluster_v1" "it" {
          name = openstack_containerinfra_cluster_v1.it.id
        }
        ephemeral "openstack_keymanager_secret_v1" "it" {
          name = "database"
        }
        resource "openstack_keymanager_secret_v1" "it" {
          payload_content_type = "text/plain"
          payload_wo_version   = 1
          payload_wo = jsonencode([
            ephemeral.openstack_keymanager_secret_v1.it.payload,
            ephemeral.openstack_containerinfra_cluster_v1.it.kubeconfig.client_key,
          ])
        }"#;
    let was_passed_on = |state: &State| {
        let request =
            project.member().api.call(KeyManager, "GET", &format!("/v1/secrets/{}/payload", state.id(SECRET)));
        let copy = request.header("accept", "text/plain").succeed().json();
        let key_line = copy[1].as_str().unwrap().lines().nth(2).unwrap();
        assert!(copy[0] == "hunter-1" && copy[1].as_str().unwrap().contains("PRIVATE KEY"), "{copy}");
        assert!(!state.text().contains("hunter-1") && !state.text().contains(key_line));
    };
    project
        .member()
        .scenario()
        .secrets(["hunter-1"])
        .step(Apply::config(cluster).check(was_passed_on))
        .run(Cli::Terraform);
}
