//! Managed Private Registry.

use tetra_harness::{Apply, Cli, Plan};
use tetra_ovh_sim::PROJECT;

use crate::support::*;

#[test]
fn plans_warn_of_lost_images_and_users() {
    let cloud = simulator();
    let registry = |region: &str| {
        format!(
            r#"resource "ovh_cloud_project_containerregistry" "it" {{
              service_name = "{PROJECT}"
              name         = "images"
              region       = "{region}"
            }}
            "#
        )
    };
    let iam = format!(
        r#"resource "ovh_cloud_project_containerregistry_iam" "it" {{
          service_name = "{PROJECT}"
          registry_id  = ovh_cloud_project_containerregistry.it.id
          delete_users = true
        }}"#
    );
    scenario(&cloud)
        .step(Apply::config(registry("GRA")).no_warnings())
        .step(Plan::config(registry("DE") + &iam).warns("its images and charts").warns("deletes every user"))
        .run(Cli::Tofu);
}
