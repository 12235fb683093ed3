//! Clusters on AKS, EKS, GKE and OKE.

use serde_json::{Value, json};
use tetra_harness::Action::Update;
use tetra_harness::{Apply, Cli, Fail, Implementation, Import, Plan, State, Step};
use tetra_rancher_sim::{Kind, Simulator};

use crate::cluster::cluster_named;
use crate::support::*;

const HOSTED: [&str; 4] =
    ["rancher2_cluster.aks", "rancher2_cluster.eks", "rancher2_cluster.gke", "rancher2_cluster.oke"];

fn cluster(name: &str, block: &str, settings: &str) -> String {
    resource(&format!("rancher2_cluster.{name}"), &format!(r#"name = "{name}"; {block} {{; {settings}; }}"#))
}

fn eks(name: &str, settings: &str) -> String {
    cluster(name, "eks_config_v2", &format!("cloud_credential_id = {CREDENTIAL}.id; {settings}"))
}

/// One cluster that Rancher creates in each cloud, and one that it registers. `pools` are the names on AKS.
fn stack(version: &str, pools: &[&str]) -> String {
    let azure =
        format!(r#"cloud_credential_id = {CREDENTIAL}.id; resource_group = "g"; resource_location = "uksouth""#);
    let google =
        |name| format!(r#"name = "{name}"; google_credential_secret = {CREDENTIAL}.id; project_id = "p"; zone = "z""#);
    let pool = |name: &&str| {
        let size =
            if *name == "system" { r#"vm_size = "D2"; labels = { l = "1" }; taints = ["t=1:NoSchedule"]"# } else { "" };
        let scales = *name == "user";
        format!(
            r#"node_pools {{; name = "{name}"; {size}; enable_auto_scaling = {scales}; min_count = 1; max_count = 3; }}; "#
        )
    };
    let aks = format!(
        r#"{azure}; kubernetes_version = "{version}"; dns_prefix = "d"; network_plugin = "azure"; tags = {{ t = "1" }}
        linux_ssh_public_key = "ssh-ed25519 A"; network_pod_cidr = "10.1.0.0/16"; network_service_cidr = "10.2.0.0/16"
        network_dns_service_ip = "10.2.0.10"; network_docker_bridge_cidr = "10.3.0.1/16"; load_balancer_sku = "standard"
        authorized_ip_ranges = ["192.0.2.0/24"]; auth_base_url = "https://a.test"; base_url = "https://b.test"; {}"#,
        pools.iter().map(pool).collect::<String>()
    );
    let gke = format!(
        r#"{}; kubernetes_version = "{version}"; cluster_ipv4_cidr_block = "10.1.0.0/16"; labels = {{ l = "1" }}
        cluster_addons {{; http_load_balancing = true; }}
        master_authorized_networks_config {{; enabled = true; cidr_blocks {{; cidr_block = "192.0.2.0/24"; }}; }}
        private_cluster_config {{; master_ipv4_cidr_block = "10.4.0.0/28"; enable_private_nodes = true; }}
        node_pools {{; name = "a"; initial_node_count = 1; version = "{version}"; autoscaling {{; max_node_count = 3; }}
        config {{; disk_size_gb = 50; taints {{; key = "k"; value = "v"; effect = "NO_SCHEDULE"; }}; }}; }}"#,
        google("gke")
    );
    let oke = format!(
        r#"kubernetes_version = "v{version}"; tenancy_id = "t"; compartment_id = "c"; region = "r"; node_image = "i"
        node_shape = "s"; flex_ocpus = 2; flex_memory_in_gbs = 8; load_balancer_subnet_name_1 = "lb"
        private_key_contents = "oracle-private-key"; kms_key_id = "k""#
    );
    let groups = r#"node_groups {; name = "a"; ec2_ssh_key = "k"; }"#;
    [
        credential("", r#"token = "t""#),
        cluster("aks", "aks_config_v2", &aks),
        eks("eks", &format!(r#"kubernetes_version = "{version}"; public_access = true; {groups}"#)),
        cluster("gke", "gke_config_v2", &gke),
        cluster("oke", "oke_config", &oke),
        cluster("aks-found", "aks_config_v2", &format!("{azure}; imported = true")),
        eks("eks-found", "imported = true"),
        cluster("gke-found", "gke_config_v2", &format!("{}; imported = true", google("found"))),
    ]
    .concat()
}

#[test]
fn each_cloud_gets_what_its_operator_demands() {
    let server = &server();
    let created = |_: &State| {
        let [eks, gke, found] = ["eks", "gke", "eks-found"].map(|name| cluster_named(server, name));
        assert_eq!([&eks["state"], &eks["eksConfig"]["displayName"]], ["active", "eks"]);
        assert_eq!([&eks["eksConfig"]["subnets"], &eks["eksConfig"]["nodeGroups"][0]["subnets"]], [&json!([]); 2]);
        assert_eq!(gke["gkeConfig"]["ipAllocationPolicy"]["useIpAliases"], true);
        let unmanaged = ["subnets", "nodeGroups", "publicAccess"].map(|name| found["eksConfig"].get(name));
        assert_eq!(unmanaged, [None; 3]);
    };
    let operator_writes = |state: &State| {
        assert!(server.edit(Kind::Cluster, &state.id(HOSTED[0]), |cluster| {
            let pools = cluster["aksConfig"]["nodePools"].as_array_mut().unwrap();
            pools.reverse();
            (pools[0]["vmSize"], pools[0]["vnetSubnetID"]) = ("D8".into(), "subnet".into());
        }));
    };
    let updated = |state: &State| {
        let aks = cluster_named(server, "aks");
        let pool = &aks["aksConfig"]["nodePools"][0];
        assert_eq!([&pool["name"], &pool["vmSize"], &pool["vnetSubnetID"]], ["user", "D8", "subnet"]);
        assert_eq!(pool.get("nodeTaints"), None);
        assert_eq!(cluster_named(server, "eks")["eksConfig"]["nodeGroups"][0]["version"], "1.32.9");
        assert_eq!(state.get(HOSTED[1], "eks_config_v2.0.node_groups.0.version"), "1.32.9");
    };
    let failing = |limit: &str| {
        let settings = r#"kubernetes_version = "1.33"; public_access = true; node_groups {; name = "a"; }"#;
        let timeouts = format!("timeouts {{\ncreate = \"{limit}\"\n}}\neks_config_v2");
        credential("", r#"token = "t""#) + &eks("full", settings).replace("eks_config_v2", &timeouts)
    };
    server.hold("full");
    scenario(server)
        .secrets(["oracle-private-key"])
        .step(Apply::config(stack("1.33.5", &["system", "user"])).check(created))
        .step(
            Import::of([HOSTED[2], "rancher2_cluster.aks-found"])
                .ignoring(HOSTED[2], &["kube_config"])
                .ignoring("rancher2_cluster.aks-found", &["kube_config"]),
        )
        .step(Step::outside(operator_writes))
        .step(Plan::empty())
        .step(
            Apply::config(stack("1.32.9", &["user"]))
                .expect_all(HOSTED, Update)
                .nothing_else()
                .warns("`oke_config.kubernetes_version` goes from v1.33.5 to v1.32.9")
                .warns("Deleting the node pool \"system\"")
                .check(updated),
        )
        .step(Fail::apply(failing("2s"), "Provisioned is False: quota exceeded").tainted("rancher2_cluster.full"))
        .run(Cli::Terraform);
}

/// The operators tell an empty field from a missing one, which the suite's comparison of writes does not.
#[test]
#[ignore = "needs PEERS"]
fn peer_hosted_clusters() {
    let creations = |implementation: Implementation, next: Implementation| {
        let server = &server();
        let workspace = workspace(server, Cli::Tofu).as_shipped();
        workspace.switch_to(implementation);
        workspace.configure(stack("1.33.5", &["system", "user"]));
        workspace.apply().assert_success();
        let bodies = created_clusters(server);
        workspace.switch_to(next);
        workspace.assert_empty_plan();
        bodies
    };
    let theirs = creations(Implementation::Upstream, Implementation::Tetra);
    let ours = creations(Implementation::Tetra, Implementation::Upstream);
    assert_eq!(ours.len(), 7);
    for (ours, theirs) in ours.iter().zip(&theirs) {
        for key in ["aksConfig", "eksConfig", "gkeConfig", "okeEngineConfig"] {
            assert_covers(&ours[key], &theirs[key], &format!("{}.{key}", ours["name"]));
        }
    }
}

fn created_clusters(server: &Simulator) -> Vec<Value> {
    let requests = server.take_requests().into_iter().filter(|it| it.method == "POST" && it.path == "/v3/clusters");
    let mut bodies: Vec<_> = requests.map(|request| request.body).collect();
    bodies.sort_by_key(|body| body["name"].to_string());
    bodies
}

/// We send all that upstream sends, and beyond that only zero values.
fn assert_covers(ours: &Value, theirs: &Value, path: &str) {
    match (ours, theirs) {
        _ if path.ends_with("CredentialSecret") => assert!(ours.is_string() && theirs.is_string(), "{path}"),
        (Value::Object(ours), _) => {
            for key in ours.keys().chain(theirs.as_object().into_iter().flat_map(|it| it.keys())) {
                assert_covers(ours.get(key).unwrap_or(&Value::Null), &theirs[key], &format!("{path}.{key}"));
            }
        }
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => {
            items.iter().zip(others).for_each(|(ours, theirs)| assert_covers(ours, theirs, path));
        }
        (_, Value::Null) => {
            assert!([json!(null), json!(""), json!(0), json!(false), json!([])].contains(ours), "{path}")
        }
        // In a registered cluster, Rancher leaves alone what it is not sent, and would empty what upstream sends empty.
        (Value::Null, _) if path.starts_with("\"eks-found\"") => {
            assert!([json!(""), json!([]), json!({})].contains(theirs), "{path}")
        }
        // No argument sets it, and to the operator it is a plain string, which is empty if left out.
        (Value::Null, _) if path.ends_with(".bootDiskKmsKey") => assert_eq!(theirs, ""),
        _ => assert_eq!(ours, theirs, "{path}"),
    }
}
