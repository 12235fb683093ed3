"""Swift: the proxy and a one-replica storage node, all on one eventlet loop."""

import logging
import secrets

from .. import access_log
from ..config import PATIENT, Sections, authtoken, write_ini
from ..layout import HOST, PASSWORD, SWIFT_NODES, Lab

RINGS = {"account": "account", "container": "container", "object": "object", "object-1": "object"}
"""Each ring, and the node that serves it. `object-1` is the second storage policy's."""


def serve(lab: Lab) -> None:
    import eventlet.wsgi

    eventlet.monkey_patch()
    from swift.common import utils

    utils.SWIFT_CONF_FILE = str(lab.etc / "swift.conf")
    utils.logs.ThreadSafeSysLogHandler = lambda **_: logging.StreamHandler()  # to our log file, not syslog
    from swift.common import http_protocol, wsgi

    build_rings(lab)
    for node in (*SWIFT_NODES, "swift"):
        application = wsgi.loadapp(str(lab.etc / f"swift-{node}.conf"))
        server = eventlet.spawn(
            eventlet.wsgi.server,
            eventlet.listen((HOST, lab.port(node)), backlog=500),
            access_log.wrap(lab, node, application) if node == "swift" else application,
            log_output=False,
            protocol=http_protocol.SwiftHttpProtocol,
            capitalize_response_headers=False,
        )
    server.wait()


def build_rings(lab: Lab) -> None:
    from swift.common.ring import RingBuilder

    (lab.data / "swift/disk").mkdir()
    for ring, node in RINGS.items():
        builder = RingBuilder(4, 1, 1)
        builder.add_dev(dict(region=1, zone=1, weight=1, ip=HOST, port=lab.port(node), device="disk"))
        builder.rebalance()
        builder.get_ring().save(str(lab.data / f"swift/{ring}.ring.gz"))


def write_files(lab: Lab) -> None:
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


def migrations(_lab: Lab) -> list[list[str]]:
    return []
