//! The whole plan, added up against the project's quotas.

use super::*;
use crate::support::{Project, unique};

/// The summaries alone, since any resource may be the one that speaks for the plan.
fn shortfalls(outcome: &Outcome) -> Vec<String> {
    let mut all: Vec<_> = foreseen(outcome).iter().map(|it| it.split_once(": ").unwrap().1.to_owned()).collect();
    all.sort();
    all
}

#[test]
fn a_plan_says_which_quota_falls_short_by_how_much() {
    let project = Project::new();
    let (admin, id) = (&project.admin().api, &project.id);
    admin.put(Service::Compute, &format!("/os-quota-sets/{id}"), json!({"quota_set": {"instances": 2, "ram": 1024}}));
    admin.put(Service::Volume, &format!("/os-quota-sets/{id}"), json!({"quota_set": {"gigabytes": 10}}));
    admin.put(Service::Network, &format!("/v2.0/quotas/{id}"), json!({"quota": {"network": 1}}));
    admin.put(Service::LoadBalancer, &format!("/v2/lbaas/quotas/{id}"), json!({"quota": {"load_balancer": 1}}));
    let shares = admin.call(Service::SharedFileSystem, "PUT", &format!("/quota-sets/{id}"));
    shares.header("x-openstack-manila-api-version", "2.45").json(json!({"quota_set": {"gigabytes": 5}})).succeed();
    let zones = admin.call(Service::Dns, "PATCH", &format!("/v2/quotas/{id}"));
    zones.json(json!({"zones": 2})).succeed();
    let zone = json!({"name": unique("zone") + ".example.", "email": "dns@example.com"});
    project.member().api.post(Service::Dns, "/v2/zones", zone);
    volume(&project.member().api, None);

    let root = boot_volume("image", &format!("{:?}", lab::image_id()), "volume_size = 2");
    let config = [
        instance("web", &format!("count = 3; {root}")),
        resource("blockstorage_volume_v3", "data", "count = 2; size = 4"),
        resource("networking_network_v2", "lan", "count = 4"),
        resource(
            "lb_loadbalancer_v2",
            "front",
            &format!("count = 2; vip_network_id = {:?}", lab::external_network_id()),
        ),
        resource("sharedfilesystem_share_v2", "files", r#"share_proto = "NFS"; size = 7"#),
        resource("dns_zone_v2", "zone", r#"count = 3; email = "dns@example.com""#)
            .replace(r#"name = "zone""#, r#"name = "zone${count.index}.example.""#),
    ];
    let workspace = workspace(Cli::Terraform);
    workspace.configure(project.member().provider("") + &config.concat());
    let plan = workspace.plan().assert_success();
    let found = shortfalls(&plan);
    for expected in [
        "DNS quota `zones` by 2",
        "compute quota `instances` by 1",
        "compute quota `ram` by 512 MiB",
        "load balancer quota `load_balancer` by 1",
        "network quota `network` by 3",
        "share quota `gigabytes` by 2 GiB",
        "volume quota `gigabytes` by 5 GiB",
    ] {
        assert!(found.contains(&format!("The plan exceeds the {expected}")), "{expected}: {found:#?}");
    }
    assert!(plan.mentions("The project uses 1 of 10 GiB in RegionOne, and this plan takes 14 and frees 0."), "{plan}");
}

#[test]
fn what_a_plan_frees_counts_and_no_server_is_deleted_for_lack_of_room() {
    let project = Project::new();
    let (api, provider) = (&project.member().api, project.member().provider(""));
    let limits = json!({"quota_set": {"instances": 2, "cores": 3}});
    project.admin().api.put(Service::Compute, &format!("/os-quota-sets/{}", project.id), limits);
    let workspace = workspace(Cli::Tofu);
    workspace.configure(provider.clone() + &instance("web", "count = 2"));
    workspace.apply().assert_success();

    // Both fit exactly: other servers in the place of these, and their replacement.
    workspace.configure(provider.clone() + &instance("other", "") + &instance("web", "count = 1"));
    let replace = workspace.run(&["plan", "-json", &format!("-replace={WEB}[0]")]).assert_success();
    assert_eq!(shortfalls(&replace), [""; 0]);

    // There are cores for only one of the two to grow.
    workspace.configure(provider + &instance("web", r#"count = 2; flavor_name = "m1.medium"; user_data = "new""#));
    let refused = workspace.apply().assert_error("The compute quota `cores` falls short by 1");
    assert!(shortfalls(&refused).contains(&"The plan exceeds the compute quota `cores` by 1".to_owned()), "{refused}");
    let servers = api.get(Service::Compute, "/servers/detail")["servers"].take();
    let mut flavors: Vec<_> = servers.as_array().unwrap().iter().map(|it| it["flavor"]["id"].to_string()).collect();
    flavors.sort();
    assert_eq!(flavors, [r#""1""#, r#""3""#]);
    workspace.destroy().assert_success();
}
