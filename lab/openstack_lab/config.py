"""The configuration files of the services, and the credentials files for their users."""

import configparser
import json
import os
import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .layout import HOST, PASSWORD, REGION, SWIFT_NODES, Lab

Sections = Mapping[str, Mapping[str, Any]]

DRIVERS = "openstack_lab.drivers"
NEVER = 10**8
"""Seconds. Heartbeats are pointless where a service and its peers share a process."""
PATIENT = 300
"""Seconds. One service waits this long for another, so that a loaded machine fails nothing."""

# Neutron and Octavia find drivers only by entry point.
ENTRY_POINTS = {
    "neutron.ml2.mechanism_drivers": {"lab": f"{DRIVERS}.network:PortBinder"},
    "neutron.services.external_dns_drivers": {"lab": f"{DRIVERS}.network:Dns"},
    "octavia.compute.drivers": {"lab": f"{DRIVERS}.amphora:Compute"},
    "octavia.cert_generator": {"lab": f"{DRIVERS}.amphora:Certificates"},
}


def write_services(lab: Lab) -> None:
    for sections in (keystone, cinder, glance, neutron, placement, nova, octavia):
        name = sections.__name__
        write_ini(lab.etc / f"{name}.conf", common(lab, name), sections(lab))
    shutil.copy(lab.etc / "glance.conf", lab.etc / "glance-api.conf")  # the name its API insists on
    write_swift(lab)
    package = lab.etc / "lab-0.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: lab\nVersion: 0\n")
    write_ini(package / "entry_points.txt", ENTRY_POINTS)


def write_credentials(lab: Lab) -> None:
    variables = {**lab.login("demo"), "region_name": REGION, "identity_api_version": "3"}
    lab.openrc.write_text("".join(f"export OS_{key.upper()}={value}\n" for key, value in variables.items()))
    clouds = {user: {"auth": lab.login(user), "region_name": REGION} for user in ("admin", "demo")}
    lab.clouds.write_text(json.dumps({"clouds": clouds}, indent=2) + "\n")  # JSON is valid YAML


def write_ini(path: Path, *layers: Sections) -> None:
    ini = configparser.ConfigParser(interpolation=None)
    for layer in layers:
        ini.read_dict(layer)
    with path.open("w") as file:
        ini.write(file)


def peer(lab: Lab, **more: Any) -> dict[str, Any]:
    """How one service logs in to call another."""
    return dict(lab.login("service"), auth_type="password", region_name=REGION, **more)


def authtoken(lab: Lab) -> dict[str, Any]:
    return peer(lab, www_authenticate_uri=lab.url("keystone"), service_token_roles_required=True)


def common(lab: Lab, name: str) -> Sections:
    state = lab.data / name
    return {
        "DEFAULT": dict(host="lab", my_ip=HOST, state_path=state, transport_url="fake:/", rpc_response_timeout=PATIENT),
        "database": dict(connection=lab.database(name)),
        "oslo_concurrency": dict(lock_path=state),
        "keystone_authtoken": authtoken(lab),
    }


def keystone(lab: Lab) -> Sections:
    repositories = ("fernet_tokens", "fernet_receipts", "credential")
    return {
        "auth": dict(methods="password,token,application_credential,totp"),
        "totp": dict(included_previous_windows=10),  # a busy machine is slow to use a code
        "identity": dict(password_hash_rounds=4),
        "cache": dict(enabled=True, backend="oslo_cache.dict"),
        **{name: dict(key_repository=lab.data / "keystone" / name) for name in repositories},
    }


def cinder(lab: Lab) -> Sections:
    return {
        "DEFAULT": dict(
            api_paste_config=lab.venv / "etc/cinder/api-paste.ini",
            resource_query_filters_file=lab.venv / "etc/cinder/resource_filters.json",
            enabled_backends="lab",
            backup_driver=f"{DRIVERS}.volume.Backups",
            backup_manager=f"{DRIVERS}.volume.BackupManager",
            scheduler_driver_init_wait_time=1,
            quota_volumes=1000,
            quota_snapshots=1000,
            report_interval=3600,
            service_down_time=NEVER,
        ),
        "lab": dict(volume_driver=f"{DRIVERS}.volume.Volumes"),
        "nova": peer(lab),
        "service_user": peer(lab, send_service_user_token=True),
    }


def glance(lab: Lab) -> Sections:
    stores = ("file", "os_glance_staging_store", "os_glance_tasks_store")
    return {
        "DEFAULT": dict(enabled_backends="file:file", enabled_import_methods="[glance-direct,web-download]"),
        "glance_store": dict(default_backend="file"),
        "import_filtering_opts": dict(allowed_hosts=f"[{HOST}]", allowed_ports="[]"),
        "paste_deploy": dict(flavor="keystone", config_file=lab.venv / "etc/glance/glance-api-paste.ini"),
        **{name: dict(filesystem_store_datadir=lab.data / "glance" / name) for name in stores},
    }


def neutron(lab: Lab) -> Sections:
    limited = ("network", "subnet", "port", "router", "floatingip", "security_group", "security_group_rule")
    return {
        "DEFAULT": dict(
            api_paste_config=lab.venv / "etc/neutron/api-paste.ini",
            core_plugin="ml2",
            service_plugins="router,qos,trunk,segments",
            dns_domain="lab.test.",
            external_dns_driver="lab",
            dhcp_agent_notification=False,
            enable_new_agents=False,
            network_auto_schedule=False,
            router_auto_schedule=False,
            max_routes=1000,
            notify_nova_on_port_status_changes=False,
            send_events_interval=1,
        ),
        "ml2": dict(
            type_drivers="flat,vlan,vxlan",
            project_network_types="vxlan",
            mechanism_drivers="lab",
            extension_drivers="port_security,qos,subnet_dns_publish_fixed_ip,uplink_status_propagation",
        ),
        "ml2_type_vlan": dict(network_vlan_ranges="physnet1"),
        "ml2_type_vxlan": dict(vni_ranges="1:5000"),
        "quotas": {f"quota_{kind}": 1000 for kind in limited},
        "nova": peer(lab),
        "placement": peer(lab),
    }


def placement(lab: Lab) -> Sections:
    return {"placement_database": dict(connection=lab.database("placement"))}


def nova(lab: Lab) -> Sections:
    return {
        "DEFAULT": dict(
            compute_driver="lab.Hypervisor",
            allow_resize_to_same_host=True,
            block_device_allocate_retries=PATIENT,
            block_device_allocate_retries_interval=1,
            sync_power_state_interval=-1,
            update_resources_interval=3600,
            report_interval=3600,
            service_down_time=NEVER,
        ),
        "api_database": dict(connection=lab.database("nova") + ".api"),
        "quota": dict(instances=1000, cores=1000, ram=-1, server_group_members=1000),
        "vnc": dict(enabled=False),
        # There is one host, so anti-affinity is recorded but not enforced.
        "filter_scheduler": dict(enabled_filters="ComputeFilter,ImagePropertiesFilter"),
        "workarounds": dict(disable_group_policy_check_upcall=True),
        "cinder": peer(lab),
        "neutron": peer(lab),
        "placement": peer(lab),
        "service_user": peer(lab, send_service_user_token=True),
    }


def octavia(lab: Lab) -> Sections:
    return {
        "controller_worker": dict(
            amphora_driver="amphora_noop_driver",
            image_driver="image_noop_driver",
            compute_driver="lab",
            network_driver="allowed_address_pairs_driver",  # the real one: a VIP is a Neutron port
            amp_active_wait_sec=1,
            client_ca=os.devnull,
        ),
        "certificates": dict(cert_manager="noop_cert_manager", cert_generator="lab"),
        "task_flow": dict(engine="serial"),
        "oslo_messaging": dict(topic="octavia"),
        "service_auth": peer(lab),
        "neutron": peer(lab),
    }


def write_swift(lab: Lab) -> None:
    folder = lab.data / "swift"
    timeouts = dict(node_timeout=PATIENT, conn_timeout=PATIENT, container_update_timeout=PATIENT)
    shared = {"DEFAULT": dict(swift_dir=folder, devices=folder, mount_check=False, fallocate_reserve=0, **timeouts)}
    cluster: Sections = {
        "swift-hash": dict(swift_hash_path_suffix="lab"),
        "storage-policy:0": dict(name="gold", default=True),
        "storage-policy:1": dict(name="silver"),
    }
    write_ini(lab.etc / "swift.conf", cluster)
    for node in SWIFT_NODES:
        server = {"pipeline:main": dict(pipeline="server"), "app:server": dict(use=f"egg:swift#{node}")}
        write_ini(lab.etc / f"swift-{node}.conf", shared, server)
    pipeline = (
        "catch_errors gatekeeper proxy_logging listing_formats bulk tempurl authtoken keystoneauth tempauth "
        "copy container_quotas account_quotas slo dlo versioned_writes symlink"
    )
    filters = {f"filter:{name}": dict(use=f"egg:swift#{name}") for name in pipeline.split()}
    proxy: Sections = {
        "pipeline:main": dict(pipeline=f"{pipeline} proxy"),
        "app:proxy": dict(use="egg:swift#proxy", account_autocreate=True),
        "filter:authtoken": dict(authtoken(lab), use="egg:keystonemiddleware#auth_token", delay_auth_decision=True),
        "filter:keystoneauth": dict(operator_roles="admin,member"),
        "filter:versioned_writes": dict(allow_versioned_writes=True, allow_object_versioning=True),
        # The v1.0 login, which Swauth also speaks. Fernet tokens need no memcached.
        "filter:tempauth": dict(
            user_test_tester=f"{PASSWORD} .admin",
            reseller_prefix="TEMPAUTH",
            active_fernet_key_id="a",
            fernet_key_a=secrets.token_urlsafe(32) + "=",
        ),
    }
    write_ini(lab.etc / "swift-swift.conf", shared, filters, proxy)
