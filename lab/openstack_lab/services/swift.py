"""Swift: the proxy and a one-replica storage node, all on one eventlet loop."""

import logging

from .. import access_log
from ..layout import HOST, SWIFT_NODES, Lab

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
