//! A cloud credential, a node template that uses it and a machine config, on the simulator.

use tetra_harness::{FaultProxy, Schedule};
use tetra_rancher_sim::{Kind, Options, Simulator, TOKEN};

use super::{Object, SECRET, Stack};

/// Each resource, with the place of its note.
const KINDS: [(&str, Kind, &str); 3] = [
    ("rancher2_cloud_credential.it", Kind::CloudCredential, "/description"),
    ("rancher2_node_template.it", Kind::NodeTemplate, "/description"),
    ("rancher2_machine_config_v2.it", Kind::MachineConfig, "/tags"),
];

pub struct RancherStack {
    server: Simulator,
    proxy: FaultProxy,
}

impl RancherStack {
    pub fn new(schedule: &Schedule) -> Self {
        let server = Simulator::start(Options::default()).unwrap();
        Self { proxy: FaultProxy::following(schedule, &server.url()).rewriting_backend_url(), server }
    }
}

impl Stack for RancherStack {
    fn config(&self, note: &str) -> String {
        let url = self.proxy.url();
        format!(
            r#"
            provider "rancher2" {{
              api_url   = "{url}/v3"
              token_key = "{TOKEN}"
            }}
            resource "rancher2_cloud_credential" "it" {{
              name        = "it"
              description = "{note}"
              linode_credential_config {{
                token = "{SECRET}"
              }}
            }}
            resource "rancher2_node_template" "it" {{
              name                = "it"
              description         = "{note}"
              cloud_credential_id = rancher2_cloud_credential.it.id
              linode_config {{
                root_pass = "{SECRET}"
              }}
            }}
            resource "rancher2_machine_config_v2" "it" {{
              generate_name = "pool1"
              linode_config {{
                tags = "{note}"
              }}
            }}
            "#
        )
    }

    fn objects(&self) -> Vec<Object> {
        let mut objects = Vec::new();
        for (address, kind, note) in KINDS {
            for found in self.server.objects(kind).iter().filter(|found| found["state"] != "removing") {
                objects.push(Object::new(address, &found["id"], found.pointer(note).unwrap_or_default()));
            }
        }
        objects
    }

    fn credential(&self) -> &'static str {
        TOKEN.split_once(':').unwrap().1
    }
}
