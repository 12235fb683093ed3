"""What a new cloud holds: a catalog and two accounts."""

import json
import urllib.request
from collections.abc import Iterable
from typing import Any

from .layout import PASSWORD, REGION, SERVICES, Lab


class Account:
    """Calls the lab's APIs as one user, in the project of the same name."""

    def __init__(self, lab: Lab, name: str = "admin") -> None:
        self.lab = lab
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        named = {"name": name, "domain": {"id": "default"}}
        identity = {"methods": ["password"], "password": {"user": {**named, "password": PASSWORD}}}
        login = json.dumps({"auth": {"identity": identity, "scope": {"project": named}}}).encode()
        url = lab.url("keystone") + "/v3/auth/tokens"
        with self.opener.open(urllib.request.Request(url, login, {"Content-Type": "application/json"})) as reply:
            self.token: str = reply.headers["X-Subject-Token"]
            self.project: str = json.load(reply)["token"]["project"]["id"]

    def call(self, service: str, method: str, path: str, body: dict[str, Any] | bytes | None = None) -> Any:
        url = self.lab.url(service) + SERVICES[service].path % {"project_id": self.project} + path
        kind = "application/octet-stream" if isinstance(body, bytes) else "application/json"
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        request = urllib.request.Request(url, data, {"Content-Type": kind, "X-Auth-Token": self.token}, method=method)
        with self.opener.open(request, timeout=300) as reply:
            return json.loads(reply.read() or "{}")

    def create(self, service: str, path: str, kind: str, /, **fields: Any) -> str:
        return str(self.call(service, "POST", path, {kind: fields})[kind]["id"])


def catalog_and_accounts(admin: Account, names: Iterable[str]) -> None:
    def create(kind: str, **fields: Any) -> str:
        return admin.create("keystone", f"/{kind}s", kind, **fields)

    for name in names:
        url = admin.lab.url(name) + SERVICES[name].path
        for service_type in SERVICES[name].types:
            service = create("service", name=name, type=service_type)
            for interface in ("public", "internal"):
                create("endpoint", service_id=service, url=url, interface=interface, region_id=REGION)
    add_account(admin, "service", ["admin", "service"])
    add_account(admin, "demo", ["member"])


def add_account(admin: Account, name: str, grants: list[str]) -> None:
    roles = {role["name"]: role["id"] for role in admin.call("keystone", "GET", "/roles")["roles"]}
    project = admin.create("keystone", "/projects", "project", name=name)
    user = admin.create("keystone", "/users", "user", name=name, password=PASSWORD)
    for role in grants:
        admin.call("keystone", "PUT", f"/projects/{project}/users/{user}/roles/{roles[role]}")
