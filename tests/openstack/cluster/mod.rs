//! The cluster in examples/openstack, which spans the services.

mod adoption;

use std::fs;
use std::path::Path;

use serde_json::json;
use tetra_harness::{Action, Apply, Cli, Plan, Scenario, Step};

use crate::support::{Project, Service, User, each_hand_over, unique};

pub fn example(user: &User) -> Scenario<'_> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/openstack/cluster");
    let read = |name: &str| fs::read(folder.join(name)).unwrap();
    let scenario = user.scenario().file("terraform.tfvars", read("lab.tfvars"));
    ["api.tf", "network.tf", "nodes.tf", "variables.tf"].iter().fold(scenario, |it, name| it.file(name, read(name)))
}

#[test]
fn the_example_applies_grows_and_leaves_nothing() {
    let project = Project::new();
    let user = project.member();
    let count = |service, path: &str, key: &str| user.api.get(service, path)[key].as_array().unwrap().len();
    let volumes = ["worker-0", "worker-1"].map(|name| format!("openstack_blockstorage_volume_v3.data[\"{name}\"]"));
    example(user)
        .step(Apply::again().no_warnings().check(|state| {
            assert_eq!(count(Service::Compute, "/servers?status=ACTIVE", "servers"), 5);
            assert_eq!(count(Service::Volume, "/volumes?status=in-use", "volumes"), 2);
            let members = format!("/v2/lbaas/pools/{}/members", state.id("openstack_lb_pool_v2.api"));
            assert_eq!(count(Service::LoadBalancer, &members, "members"), 3);
            assert!(state.output("api_address").as_str().unwrap().starts_with("198.18."));
        }))
        .step(Plan::again().arg("-var=data_gib=5").warns("data"))
        .step(Step::custom(|workspace| workspace.set_env("TF_VAR_data_gib", "20")))
        .step(Apply::again().expect_all(&volumes, Action::Update).nothing_else().attr(&volumes[0], "size", 20))
        .check_destroyed(|_| {
            assert_eq!(user.api.get(Service::Network, "/v2.0/ports")["ports"], json!([]));
            assert_eq!(
                count(Service::Compute, "/servers", "servers") + count(Service::Volume, "/volumes", "volumes"),
                0
            );
        })
        .run(Cli::Tofu);
}

/// One stack with every compute, networking, image, identity and load balancer type.
#[test]
#[ignore = "needs PEERS"]
fn peer_whole_stack_plans_empty() {
    each_hand_over(|from, to, cli| {
        let project = Project::new();
        example(project.admin())
            .env("TF_VAR_name", unique("cluster"))
            .file("disk.raw", "boot me")
            .step(from)
            .step(Apply::config(include_str!("other_types.tf")))
            .step(to)
            .step(Plan::empty())
            .run(cli);
    });
}
