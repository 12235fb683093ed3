//! Which image, flavor and security group an instance's arguments mean.

use tetra_harness::Action::Update;
use tetra_harness::{Apply, Cli, Fail, Plan, Step};

use super::*;
use crate::support::Project;

#[test]
fn ids_and_names_must_agree_and_variables_fill_in() {
    let project = Project::new();
    let api = &project.member().api;
    let (net, retired) = (network(api, "net", 1), image(api, "retired"));
    let [first, namesake] = ["web"; 2].map(|name| security_group(api, name));
    let config = |group: &str, more: &str| {
        instance("web", &format!("security_groups = [\"{group}\"]\nnetwork {{ uuid = \"{net}\" }}\n{more}"))
    };
    let has_only_namesake = |state: &State| {
        let ports = api.get(Service::Network, &format!("/v2.0/ports?device_id={}", state.id(WEB)));
        assert_eq!(ports["ports"][0]["security_groups"], json!([namesake]));
    };
    let both = |image: &str, flavor: &str| {
        let pinned =
            format!("image_id = \"{retired}\"\nimage_name = {image:?}\nflavor_id = 1\nflavor_name = {flavor:?}");
        config(&first, &pinned)
    };
    let files = "personality {\nfile = \"/etc/motd\"\ncontent = \"hello\"\n}";
    project
        .member()
        .scenario()
        // As an openrc file that was saved with CRLF leaves them.
        .envs([("OS_IMAGE_NAME", "retired\r"), ("OS_FLAVOR_ID", "1\r")])
        .step(Apply::config(config(&first, "")).attr(WEB, "image_id", &*retired).attr(WEB, "flavor_name", "m1.tiny"))
        .step(Plan::config(both("retired", "m1.tiny")).nothing_else())
        .step(Fail::plan(both("retired", "m1.medium"), "`flavor_id` and `flavor_name` disagree"))
        .step(Fail::plan(both("lab-image", "m1.tiny"), r#"is named "retired", not "lab-image""#))
        .step(
            Apply::config(config(&namesake, files))
                .expect(WEB, Update)
                .warns("erases the root disk")
                .check(has_only_namesake),
        )
        .step(Step::custom(|workspace| {
            let id = workspace.state().id(WEB);
            api.delete(Service::Image, &format!("/v2/images/{retired}"));
            workspace.run(&["state", "rm", WEB]).assert_success();
            workspace.run(&["import", WEB, &id]).assert_success();
        }))
        .step(
            Plan::config(config("web", r#"image_name = "retired""#)).nothing_else().warns("`image_name` has no effect"),
        )
        .run(Cli::Tofu);
}
