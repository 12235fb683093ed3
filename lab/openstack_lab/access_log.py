"""One line in log/access.log for each request to any service."""

import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from .layout import Lab


def wrap(lab: Lab, name: str, application: WSGIApplication) -> WSGIApplication:
    log = (lab.log / "access.log").open("a", buffering=1)

    def logged(request: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        method, agent = request["REQUEST_METHOD"], request.get("HTTP_USER_AGENT", "-")
        target = request.get("REQUEST_URI") or request["RAW_PATH_INFO"]

        def start(status: str, *rest: Any, **named: Any) -> Any:
            log.write(f"{time.time():.3f} {name} {method} {target} {status[:3]} {agent}\n")
            return start_response(status, *rest, **named)

        return application(request, start)

    return logged
