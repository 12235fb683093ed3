//! The users of a Public Cloud project.

use serde_json::json;
use tetra_harness::{Apply, Cli, Step, Workspace};
use tetra_ovh_sim::{Effect, Fault, PROJECT};

use crate::support::*;

const USER: &str = "ovh_cloud_project_user.it";

#[test]
fn a_new_password_outlasts_a_later_error() {
    let cloud = simulator();
    let config = |reset: &str, role: &str| {
        format!(
            r#"resource "ovh_cloud_project_user" "it" {{
              service_name   = "{PROJECT}"
              password_reset = "{reset}"
              role_name      = "{role}"
            }}"#
        )
    };
    let reset = |workspace: &mut Workspace| {
        let password = |workspace: &Workspace| workspace.state().string(USER, "password");
        let first = password(workspace);
        workspace.configure(config("second", "administrator"));
        cloud.inject(Fault::on("PUT", "/role", Effect::Answer(400, json!({ "message": "not today" }))));
        workspace.apply().assert_error("not today");
        let second = password(workspace);
        assert!(second.starts_with("pw") && second != first);
        workspace.apply().assert_success();
        assert_eq!(password(workspace), second);
    };
    scenario(&cloud).step(Apply::config(config("first", "compute_operator"))).step(Step::custom(reset)).run(Cli::Tofu);
}
