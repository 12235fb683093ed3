//! What the suite cannot derive for Public Cloud's compute in API v1.

use tetra_harness::Action::Update;
use tetra_harness::{Apply, Cli, Fail, Plan};
use tetra_ovh_sim::{Effect, Fault, PROJECT};

use crate::support::{arm, flavor, image, scenario, simulator};

const VOLUME: &str = "ovh_cloud_project_volume.data";

fn server(name: &str) -> String {
    let (flavor, image) = (flavor("b3-8"), image("Debian 13"));
    format!(
        r#"resource "ovh_cloud_project_instance" "web" {{
          region         = "GRA11"
          name           = "{name}"
          billing_period = "hourly"
          flavor {{ flavor_id = "{flavor}" }}
          boot_from {{ image_id = "{image}" }}
          network {{ public = true }}
          ssh_key {{ name = "operator" }}
        }}
        resource "ovh_cloud_project_instance_snapshot" "web" {{
          instance_id = ovh_cloud_project_instance.web.id
          name        = "web"
        }}
        resource "ovh_cloud_project_volume" "data" {{
          region_name = "GRA11"
          type        = "classic"
          encryption  = {{ encrypted = true }}
          instance_id = ovh_cloud_project_instance.web.id
        }}
        resource "ovh_cloud_project_volume_backup" "data" {{
          region_name = "GRA11"
          volume_id   = {VOLUME}.id
        }}"#
    )
}

#[test]
fn a_volume_follows_its_instance_and_plans_warn_of_every_loss() {
    let cloud = simulator();
    let losses = ["its data", "its local disks", "the copy of the disk", "the copy of the volume"];
    scenario(&cloud)
        .env("OVH_CLOUD_PROJECT_SERVICE", PROJECT)
        .step(arm(&cloud, [Fault::on("POST", "/instance", Effect::FailTasks(Vec::new()))]))
        .step(Fail::apply(server("web"), "ended in status in-error, at instance#create"))
        .step(Apply::config(server("web")))
        .step(Apply::config(server("shop")).expect(VOLUME, Update).warns("its local disks will be lost").check(
            |state| {
                let route = format!("/cloud/project/{PROJECT}/volume/{}", state.id(VOLUME));
                let volume = cloud.ask("GET", &route, &serde_json::Value::Null).1;
                assert_eq!(volume["attachedTo"][0], state.id("ovh_cloud_project_instance.web"));
            },
        ))
        .step(losses.into_iter().fold(Plan::config(""), Plan::warns))
        .run(Cli::Tofu);
}
