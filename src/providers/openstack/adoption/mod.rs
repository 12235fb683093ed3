//! What `tetra adopt` must know of OpenStack. It takes the login's project, in the login's region.

mod databases;
mod lists;
mod networks;
mod servers;

use self::lists::{LOGIN, LOGIN_PROJECT, STACK_PARTS};
use super::shared::prelude::*;
use crate::framework::adoption::{Census, Found, Rules};
use crate::transport::json::text;

/// Where the services name an object's project.
const OWNER_KEYS: [&str; 4] = ["tenant_id", "project_id", "owner", "os-vol-tenant-attr:tenant_id"];
/// What belongs to the whole cloud, or to a user.
const BEYOND_PROJECT: &str = "identity_* *quota* compute_aggregate* compute_flavor* blockstorage_volume_type* \
    blockstorage_qos* lb_flavor* networking_bgp_* networking_segment*";
const IN_PROJECT: &str = "networking_network* networking_subnet* networking_port* networking_router* networking_sec*group* \
    networking_floatingip* networking_address* networking_qos* networking_rbac* networking_trunk* bgpvpn_* fw_* vpnaas_* \
    taas_* compute_instance* compute_keypair* compute_servergroup* blockstorage_volume_v3 lb_loadbalancer* lb_listener* \
    lb_pool* lb_member* lb_monitor* lb_l7* dns_zone_v2 dns_recordset* dns_transfer_request* images_image_v2 keymanager_* \
    objectstorage_container* sharedfilesystem_* db_*";

pub fn rules(rules: &mut Rules) {
    rules.scope(LOGIN, lists::login);
    rules.of("*").within(LOGIN).omits("region").usually("admin_state_up", true).tagged_at("/tags /metadata");
    rules.of(BEYOND_PROJECT).on_request("it belongs to the cloud or to a user, not to a project");
    rules.of(IN_PROJECT).only(is_in_project).omits("tenant_id project_id");
    rules.of("containerinfra_*").only(is_in_project).omits("project_id user_id");

    // What a stack has made is managed through the stack.
    let stack = "orchestration_stack_v1";
    rules.scope(STACK_PARTS, lists::stack_parts).under("stack_id", stack, "id").part_of("stack_name", stack, "name");
    rules.of(IN_PROJECT).consults(&[STACK_PARTS]).only(|it, all| all.with_id(STACK_PARTS, &it.text("id")).is_none());
    rules
        .of(stack)
        .only(|it, _| it.json["project"].as_str().is_none_or(|owner| owner == it.text(LOGIN_PROJECT)))
        .consults(&["containerinfra_cluster_v1"])
        .except(|it, all| all.of("containerinfra_cluster_v1").iter().any(|of| of.json["stack_id"] == it.json["id"]));

    networks::rules(rules);
    servers::rules(rules);
    databases::rules(rules);
    load_balancers(rules);
    other_services(rules);
    administration(rules);
}

fn is_in_project(found: &Found, _: &Census) -> bool {
    let mut owners = OWNER_KEYS.iter().map(|key| text(&found.json[key])).filter(|owner| !owner.is_empty());
    owners.next().is_none_or(|owner| owner == found.text(LOGIN_PROJECT))
}

/// Otherwise an administrator's list has the whole cloud.
fn of_project(login: &Found) -> Query {
    vec![("project_id".to_owned(), login.text(LOGIN_PROJECT))]
}

fn load_balancers(rules: &mut Rules) {
    let (balancer, listener, pool) = ("lb_loadbalancer_v2", "lb_listener_v2", "lb_pool_v2");
    rules.of("lb_loadbalancer* lb_listener* lb_pool* lb_monitor* lb_l7policy*").asking(of_project);
    rules
        .of(balancer)
        .offers("vip_port_id")
        .unread_upstream("security_group_ids")
        .usually("loadbalancer_provider", "amphora")
        .consults(&["networking_port_v2", "networking_secgroup_v2"])
        .tidied_by(|draft, _, all| {
            if !draft.state.get("vip_subnet_id").is_empty() {
                draft.omit("vip_network_id");
            }
            draft.omit_if("vip_port_id", &|id| !networks::is_users(all, "networking_port_v2", id));
            let is_drivers = |id: &Value| !networks::is_users(all, "networking_secgroup_v2", id);
            draft.omit_if("security_group_ids", &|ids| ids.items().iter().all(is_drivers));
        });
    rules
        .of(listener)
        .part_of("loadbalancer_id", balancer, "id")
        .labelled(|it| format!("{} {}", it.text("protocol"), it.text("protocol_port")))
        // The pool names its listener.
        .omits("default_pool_id")
        .usually("connection_limit", -1)
        .usually("timeout_client_data timeout_member_data", 50_000)
        .usually("timeout_member_connect", 5000)
        .usually("timeout_tcp_inspect", 0)
        .usually("client_authentication", "NONE");
    rules.of(pool).part_of("listener_id", listener, "id").part_of("loadbalancer_id", balancer, "id");
    rules
        .of("lb_member_v2")
        .under("pool_id", pool, "id")
        .labelled(|it| it.text("address"))
        .usually("weight", 1)
        .held_by("lb_members_v2", |stored, it| stored["pool_id"] == it.text("pool_id"));
    rules.of("lb_members_v2").under("pool_id", pool, "id").alternative_to("lb_member_v2");
    rules
        .of("lb_monitor_v2")
        .part_of("pool_id", pool, "id")
        .usually("max_retries_down", 3)
        .usually("url_path", "/")
        .usually("http_method", "GET")
        .usually("expected_codes", "200");
    rules.of("lb_l7policy_v2").part_of("listener_id", listener, "id");
    rules.of("lb_l7rule_v2").under("l7policy_id", "lb_l7policy_v2", "id");
}

fn other_services(rules: &mut Rules) {
    let zone = "dns_zone_v2";
    rules.of("dns_zone_v2 dns_recordset_v2 dns_transfer_request_v2").unread_upstream("disable_status_check");
    rules.of(zone).usually("type", "PRIMARY").usually("ttl", 3600);
    rules
        .of("dns_recordset_v2")
        .under("zone_id", zone, "id")
        .except(|it, _| it.json["type"] == "SOA" || it.json["type"] == "NS" && it.json["name"] == it.json["zone_name"]);
    rules.of("dns_zone_share_v2").under("zone_id", zone, "id");
    // An offer to another project, or to any, does not tell its owner.
    rules.of("dns_transfer_request_v2").part_of("zone_id", zone, "id").only(|it, _| it.parent.is_some());
    rules.of("dns_transfer_accept_v2").unlisted("it records a transfer that is over");

    let share = "sharedfilesystem_share_v2";
    rules.of(share).usually("availability_zone", "nova").unread_upstream("metadata");
    rules.of("sharedfilesystem_share_access_v2").under("share_id", share, "id").labelled(|it| it.text("access_to"));

    let image = "images_image_v2";
    rules
        .of(image)
        .asking(|login| vec![("owner".to_owned(), login.text(LOGIN_PROJECT))])
        .omits("image_id")
        .unread_upstream("image_cache_path");
    rules.of("images_image_access_v2").under("image_id", image, "id").when(|it| it.json["visibility"] == "shared");

    rules.of("keymanager_secret_v1").offers("secret_ref").unread_upstream("metadata payload_content_encoding");
    rules.of("keymanager_container_v1").offers("container_ref").refers(
        "secret_refs.secret_ref",
        "keymanager_secret_v1",
        "secret_ref",
    );
    rules.of("lb_listener_v2").refers("default_tls_container_ref", "keymanager_container_v1", "container_ref");
    rules
        .of("objectstorage_container_v1")
        .listed_by(lists::containers)
        .unread_upstream("container_sync_to container_sync_key content_type metadata force_destroy");
    rules.of("objectstorage_object_v1").unlisted("it is data, which a configuration would have to hold");
    rules
        .of("orchestration_stack_v1")
        .tidied_by(|draft, _, _| draft.concealed.push("parameters"))
        .unread_upstream("template_opts environment_opts");

    let cluster = "containerinfra_cluster_v1";
    rules
        .of("containerinfra_nodegroup_v1")
        .under("cluster_id", cluster, "id")
        .except(|it, _| it.json["is_default"] == true);
}

fn administration(rules: &mut Rules) {
    rules.of("*quota*").under("project_id", LOGIN, LOGIN_PROJECT).labelled(|_| "project".to_owned());
    rules.of("identity_user_membership_v3").under("group_id", "identity_group_v3", "id").listed_by(lists::members);
    rules.of("identity_role_assignment_v3").listed_by(|place| lists::assignments(place, false));
    rules.of("identity_inherit_role_assignment_v3").listed_by(|place| lists::assignments(place, true));
    rules
        .of("compute_flavor_access_v2")
        .under("flavor_id", "compute_flavor_v2", "id")
        .when(|flavor| flavor.json["os-flavor-access:is_public"] == false)
        .listed_by(lists::flavor_access);
}
