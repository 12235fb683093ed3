//! What `tetra adopt` must know of OVHcloud. It takes the account, and of its projects the one that the environment names.

use super::Api;
use super::database::ENGINES;
use super::project::{PROJECT, PROJECT_VARIABLE};
use crate::clients::ovh::settings::variable;
use crate::framework::adoption::{Found, Listing, Place, Rules, Sighting};

const PROJECTS: &str = "the projects";
const REGIONS: &str = "the projects' regions";
const DATABASE_ENGINES: &str = "the database engines";
/// What most products call the attribute with the name of the service.
const SERVICE: &str = "service_name";
const ORDERED: &str = "cloud_project domain_name domain_zone storage_efs ip_service iploadbalancing okms \
    hosting_privatedatabase dedicated_server vps vrack vrackservices savings_plan";

pub fn rules(rules: &mut Rules) {
    rules.of("*").tagged_at("/iam/tags /tags");
    rules.of(ORDERED).on_request("destroying the resource would end the contract");
    public_cloud(rules);
    databases(rules);
    managed_services(rules);
    domains(rules);
    networks(rules);
    storage(rules);
    accounts(rules);
}

/// The names at a route, each as the value of all these attributes.
fn names<'a>(place: Place<'a>, route: &'static str, attributes: &'static [&'static str]) -> Listing<'a> {
    Box::pin(async move {
        let all = Api::client(place.call)?.collection(route, "id", |name| place.scope.get(name).as_id_part())?;
        let sighted = |name: String| Sighting::with(attributes.iter().map(|attribute| (*attribute, name.as_str())));
        Ok(all.list(&[]).await?.iter().map(|it| sighted(all.id_of(it))).collect())
    })
}

fn projects(place: Place<'_>) -> Listing<'_> {
    match variable(PROJECT_VARIABLE) {
        Some(id) => Box::pin(async move { Ok(vec![Sighting::with([(PROJECT, id.as_str())])]) }),
        None => names(place, "cloud/project", &[PROJECT]),
    }
}

fn public_cloud(rules: &mut Rules) {
    rules.scope(PROJECTS, projects);
    rules
        .scope(REGIONS, |at| names(at, "cloud/project/{service_name}/region", &["region", "region_name"]))
        .within(PROJECTS);
    rules.of("cloud_*_* cloud_instance cloud_gateway cloud_quota savings_plan").within(PROJECTS).filed_under("cloud");
    rules.of("cloud_network_* cloud_gateway cloud_floating_ip cloud_security_group").filed_under("cloud_network");
    rules.of("cloud_storage_* cloud_project_storage*").filed_under("cloud_storage");
    rules.of("cloud_quota").listed().on_request("every project has one");
    rules.of("cloud_security_group").except(|it, _| it.text("name") == "default");
    rules.of("cloud_instance").refers("ssh_key_name", "cloud_ssh_key", "name");
    rules.of("cloud_network_private_vrack_subnet").under("network_id", "cloud_network_private_vrack", "id");
    rules.of("cloud_storage_file_share_acl").under("share_id", "cloud_storage_file_share", "id");
    rules.of("cloud_key_manager_secret_consumer").under("secret_id", "cloud_key_manager_secret", "id");
    rules.of("cloud_key_manager_container_consumer").under("container_id", "cloud_key_manager_container", "id");

    rules
        .of("cloud_project_volume* cloud_project_workflow_backup cloud_project_gateway \
             cloud_project_loadbalancer cloud_project_region_network cloud_project_file_storage_* cloud_project_storage")
        .within(REGIONS);
    rules.of("cloud_project_gateway_interface").under("id", "cloud_project_gateway", "id");
    rules.of("cloud_project_network_private_subnet").under("network_id", "cloud_project_network_private", "id");
    rules.of("cloud_project_network_private_subnet_v2").under("network_id", "cloud_project_region_network", "id");
    rules.of("cloud_project_region_loadbalancer_log_subscription").under(
        "loadbalancer_id",
        "cloud_project_loadbalancer",
        "id",
    );
    rules
        .of("cloud_project_storage_object_bucket_lifecycle_configuration")
        .under("container_name", "cloud_project_storage", "name")
        .except(|it, _| it.value.get("rules").is_empty());
    // API v1 shows the same objects as API v2 does.
    for (older, newer) in [
        ("cloud_project_ssh_key", "cloud_ssh_key"),
        ("cloud_project_volume", "cloud_storage_block_volume"),
        ("cloud_project_volume_backup", "cloud_storage_block_volume_backup"),
        ("cloud_project_gateway cloud_project_gateway_interface", "cloud_gateway"),
        ("cloud_project_network_private cloud_project_region_network", "cloud_network_private_vrack"),
        ("cloud_project_network_private_subnet*", "cloud_network_private_vrack_subnet"),
        ("cloud_project_file_storage_share", "cloud_storage_file_share"),
        ("cloud_project_file_storage_share_network", "cloud_storage_file_share_network"),
    ] {
        rules.of(older).alternative_to(newer);
    }
    rules.of("cloud_project_instance").unlisted("an import cannot read it; ovh_cloud_instance has the same");
    rules.of("cloud_instance").held_by("cloud_project_instance", |stored, it| stored["id"] == it.text("id"));
    rules.of("cloud_ssh_key").held_by("cloud_project_ssh_key", |stored, it| stored["name"] == it.text("name"));
    rules.of("cloud_network_private_vrack").held_by("cloud_project_network_private", |stored, it| {
        stored["regions_openstack_ids"].as_object().is_some_and(|ids| ids.values().any(|id| *id == it.text("id")))
    });
    rules.of("savings_plan").unlisted("its list needs the project's number in the billing API");
}

fn databases(rules: &mut Rules) {
    fn runs(cluster: &Found, engines: &str) -> bool {
        engines.split(' ').any(|engine| cluster.text("engine") == engine)
    }
    fn engines(_: Place<'_>) -> Listing<'_> {
        Box::pin(async { Ok(Vec::from(ENGINES.map(|engine| Sighting::with([("engine", engine)])))) })
    }
    rules.scope(DATABASE_ENGINES, engines).within(PROJECTS);
    let cluster = "cloud_project_database";
    rules.of("cloud_project_database*").filed_under("cloud_database");
    rules.of(cluster).within(DATABASE_ENGINES).labelled(|it| it.text("description"));
    rules.of("cloud_project_database_*").under("cluster_id", cluster, "id");
    rules.of("cloud_project_database_*prometheus").unlisted("an import cannot read its password");
    rules.of("cloud_project_database_kafka_*").when(|it| runs(it, "kafka"));
    rules.of("cloud_project_database_opensearch_*").when(|it| runs(it, "opensearch"));
    rules.of("cloud_project_database_postgresql_*").when(|it| runs(it, "postgresql"));
    rules.of("cloud_project_database_clickhouse_*").when(|it| runs(it, "clickhouse"));
    rules.of("cloud_project_database_mongodb_*").when(|it| runs(it, "mongodb"));
    rules.of("cloud_project_database_valkey_*").when(|it| runs(it, "valkey"));
    rules.of("cloud_project_database_user").when(|it| runs(it, "mysql kafka kafkaConnect grafana"));
    rules.of("cloud_project_database_integration").when(|it| !runs(it, "mongodb")).only(|it, _| {
        // Both of its ends list it.
        it.text("source_service_id") == it.text("cluster_id")
    });
    rules
        .of("cloud_project_database_database")
        .when(|it| runs(it, "postgresql mysql clickhouse"))
        .except(|it, _| it.json["default"] == true);
    rules.of("cloud_project_database_*user").except(|it, _| {
        matches!(
            (&*it.text("engine"), &*it.text("name")),
            (_, "avnadmin") | ("valkey", "default") | ("mongodb", "admin" | "admin@admin")
        )
    });
    rules
        .of("cloud_project_database_*_user")
        .held_by("cloud_project_database_user", |stored, it| stored["id"] == it.text("id"));
}

fn managed_services(rules: &mut Rules) {
    rules.of("cloud_project_kube*").filed_under("cloud_kube");
    rules.of("cloud_project_kube_*").under("kube_id", "cloud_project_kube", "id");
    rules.of("cloud_project_kube_iprestrictions").except(|it, _| it.value.get("ips").is_empty());
    rules.of("cloud_project_containerregistry*").filed_under("cloud_registry");
    rules.of("cloud_project_containerregistry_*").under("registry_id", "cloud_project_containerregistry", "id");
    rules
        .of("cloud_project_containerregistry_ip_restrictions_*")
        .except(|it, _| it.value.get("ip_restrictions").is_empty());
    rules.of("cloud_project_containerregistry_user").labelled(|it| it.text("user"));
    rules
        .scope("the projects of Rancher", |at| {
            Box::pin(async move { Ok(vec![Sighting::with([("project_id", &*at.scope.get(PROJECT).as_id_part())])]) })
        })
        .within(PROJECTS);
    rules.of("cloud_project_rancher").within("the projects of Rancher");
    rules.of("cloud_project_user").labelled(|it| it.text("description"));
    rules.of("cloud_project_user_*").under("user_id", "cloud_project_user", "id");
    rules.of("cloud_project_user_s3_policy").except(|it, _| it.text("policy").is_empty());

    rules.scope("the Logs Data Platform services", |at| names(at, "dbaas/logs", &[SERVICE]));
    rules.of("dbaas_logs_*").within("the Logs Data Platform services").labelled(|it| it.text("title"));
    rules.of("dbaas_logs_role_permission_stream").under("role_id", "dbaas_logs_role", "id");
    rules.of("okms_*").under("okms_id", "okms", "id");
    rules.of("okms_secret").labelled(|it| it.text("path"));
    rules.of("okms_service_key_jwk").alternative_to("okms_service_key");
    rules.of("hosting_privatedatabase_*").under(SERVICE, "hosting_privatedatabase", SERVICE);
    rules.of("hosting_privatedatabase_user_grant").under("user_name", "hosting_privatedatabase_user", "user_name");
}

fn domains(rules: &mut Rules) {
    rules.of("domain_zone_record domain_zone_redirection").under("zone", "domain_zone", "name");
    rules
        .of("domain_zone_record")
        .labelled(|it| format!("{} {}", it.text("subdomain"), it.text("fieldtype")).trim().to_owned())
        .except(|it, _| it.text("fieldtype") == "NS" && it.text("subdomain").is_empty())
        .imported_as(|it| format!("{}.{}", it.text("id"), it.text("zone")))
        .held_by("domain_zone_import", |stored, it| stored["zone_name"] == it.text("zone"));
    rules.of("domain_zone_dynhost_* domain_zone_dnssec").under("zone_name", "domain_zone", "name");
    rules.of("domain_zone_import").alternative_to("domain_zone_record");
    rules.scope("the domains", |at| names(at, "domain", &["domain"]));
    rules
        .of("domain_name_servers domain_ds_records")
        .within("the domains")
        .listed()
        .labelled(|it| it.text("domain"))
        .on_request("every domain has them");
    rules.scope("the e-mail domains", |at| names(at, "email/domain", &["domain"]));
    rules.of("email_domain_account").within("the e-mail domains").labelled(|it| it.text("account_name"));
}

fn networks(rules: &mut Rules) {
    let balancer = "iploadbalancing";
    rules.of("iploadbalancing_*").under(SERVICE, balancer, SERVICE).labelled(|it| it.text("display_name"));
    for (part, path, parent, key) in [
        ("iploadbalancing_http_farm_server", "farm_id", "iploadbalancing_http_farm", "id"),
        ("iploadbalancing_tcp_farm_server", "farm_id", "iploadbalancing_tcp_farm", "id"),
        ("iploadbalancing_udp_farm_server", "farm_id", "iploadbalancing_udp_farm", "farm_id"),
        ("iploadbalancing_http_route_rule", "route_id", "iploadbalancing_http_route", "id"),
        ("iploadbalancing_tcp_route_rule", "route_id", "iploadbalancing_tcp_route", "id"),
    ] {
        rules.of(part).under(path, parent, key);
    }
    rules.of("iploadbalancing_http_frontend").refers("default_farm_id", "iploadbalancing_http_farm", "id");
    rules.of("iploadbalancing_tcp_frontend").refers("default_farm_id", "iploadbalancing_tcp_farm", "id");
    rules.of("iploadbalancing_udp_frontend").refers("default_farm_id", "iploadbalancing_udp_farm", "farm_id");
    rules.of("iploadbalancing_http_route").refers("frontend_id", "iploadbalancing_http_frontend", "id");
    rules.of("iploadbalancing_tcp_route").refers("frontend_id", "iploadbalancing_tcp_frontend", "id");

    rules.scope("the IP blocks", |at| names(at, "ip", &["ip"]));
    rules.of("ip_firewall ip_mitigation ip_reverse").within("the IP blocks");
    rules.of("ip_firewall_rule").under("ip_on_firewall", "ip_firewall", "ip_on_firewall");
    rules
        .of("ip_reverse")
        .labelled(|it| it.text("reverse"))
        .imported_as(|it| format!("{}|{}", it.text("ip"), it.text("ip_reverse")));
    rules.of("vrack_*").under(SERVICE, "vrack", SERVICE);
    rules.of("vrack_ip vrack_ipv6").imported_as(|it| format!("{},{}", it.text(SERVICE), it.text("block")));
    rules
        .of("vrack_ipv6_routed_subrange")
        .under("block", "vrack_ipv6", "block")
        .imported_as(|it| [SERVICE, "block", "routed_subrange"].map(|part| it.text(part)).join(","));
    rules.of("vrack_dedicated_cloud_datacenter").unlisted("it moves a datacenter, and is no object");
    rules.scope("the OVHcloud Connect services", |at| names(at, "ovhCloudConnect", &[SERVICE]));
    let pop = "ovhcloud_connect_pop_config";
    rules.of(pop).within("the OVHcloud Connect services");
    rules.of("ovhcloud_connect_pop_datacenter_config").under("config_pop_id", pop, "id");
    rules.of("ovhcloud_connect_pop_datacenter_extra_config").under(
        "config_datacenter_id",
        "ovhcloud_connect_pop_datacenter_config",
        "id",
    );
}

fn storage(rules: &mut Rules) {
    rules.of("storage_efs_share").under(SERVICE, "storage_efs", SERVICE);
    rules.of("storage_efs_share_*").under("share_id", "storage_efs_share", "id");
    rules
        .of("storage_efs_share_snapshot")
        .except(|it, _| it.json["type"].as_str().is_some_and(|kind| kind != "manual"));
    rules.scope("the Ceph clusters", |at| names(at, "dedicated/ceph", &[SERVICE]));
    rules.of("dedicated_ceph_acl").within("the Ceph clusters");
    rules.scope("the HA-NAS services", |at| names(at, "dedicated/nasha", &[SERVICE]));
    rules.of("dedicated_nasha_partition").within("the HA-NAS services");
    rules.of("dedicated_nasha_partition_*").under("partition_name", "dedicated_nasha_partition", "name");
}

fn accounts(rules: &mut Rules) {
    rules.of("iam_policy").except(|it, _| it.json["readOnly"] == true);
    rules.of("iam_resource_group").except(|it, _| it.json["readOnly"] == true);
    rules.of("iam_permissions_group").except(|it, _| it.json["owner"] == "ovh");
    rules.of("me_identity_group").except(|it, _| it.json["defaultGroup"] == true);
    rules.of("me_identity_user").labelled(|it| it.text("login")).refers("group", "me_identity_group", "name");
    rules.of("me_identity_user_token").under("user_login", "me_identity_user", "login");
}
