//! `tetra adopt` on the simulator. The suite has each type by itself.

use tetra_harness::{Apply, Cli, Step, Workspace};
use tetra_rancher_sim::{CLUSTER_ID, Options, PROJECT_ID, Release, Simulator};

use crate::support::{TETRA, provider, resource, scenario};

#[test]
fn what_users_made_is_adopted_by_reading_alone() {
    let server = Simulator::start(Options { release: Release::V2_13, ..Options::default() }).unwrap();
    let config = [
        ("rancher2_cluster_v2.edge", r#"name = "edge"; kubernetes_version = "v1.33.5+rke2r1""#.to_owned()),
        ("rancher2_project.shop", format!(r#"name = "shop"; cluster_id = "{CLUSTER_ID}"; labels = {{ team = "a" }}"#)),
        ("rancher2_namespace.web", r#"name = "web"; project_id = rancher2_project.shop.id"#.to_owned()),
        (
            "rancher2_secret.api",
            format!(r#"name = "api"; project_id = "{PROJECT_ID}"; data = {{ key = "aHVudGVyMg==" }}"#),
        ),
        ("rancher2_user.ci", r#"username = "ci"; password = "a-long-password""#.to_owned()),
        (
            "rancher2_global_role_binding.ci",
            r#"name = "ci"; global_role_id = "user"; user_id = rancher2_user.ci.id"#.to_owned(),
        ),
    ];
    scenario(&server)
        .step(Apply::config(config.map(|(address, body)| resource(address, &body)).concat()))
        .step(Step::outside(|state| {
            let mut folder =
                Workspace::new(TETRA, Cli::Tofu, &["rancher2"]).as_shipped().logged_in_as(&provider(&server));
            server.take_requests();
            folder.adopt(TETRA, &["--secrets-file=secrets.auto.tfvars"]).assert_success();
            assert!(server.take_requests().iter().all(|request| request.method == "GET"));

            let imports = folder.read("imports.tf");
            assert!(state.managed().iter().all(|address| imports.contains(address)), "{imports}");
            let written =
                ["access", "clusters", "projects"].map(|it| folder.read(&format!("rancher2_{it}.tf"))).concat();
            for wanted in
                ["= rancher2_project.shop.id", "= rancher2_user.ci.id", "var.api_data", "ignore_changes = [password]"]
            {
                assert!(written.contains(wanted), "{wanted} is missing:\n{written}");
            }
            for unwanted in
                ["aHVudGVyMg", "cattle.io", "rancher2_role_template", "\"System\"", "rancher2_global_role\""]
            {
                assert!(!written.contains(unwanted), "{unwanted} is there:\n{written}");
            }
            folder.set_env("TF_VAR_ci_password", "not-the-real-password");
            for cli in Cli::BOTH {
                folder.switch_cli(cli);
                folder.assert_only_imports();
            }
        }))
        .run(Cli::Tofu);
}
