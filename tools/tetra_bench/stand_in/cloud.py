"""A project full of copies: what each request is answered with."""

import json
import re
import time
import urllib.parse
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from tetra_tools.providers import Json

from . import listing
from .listing import Refusal, Unmodelled
from .sample import SERVER, UUID, Reply, Request, Sample, id_of_copy

LISTS = {
    "neutron": r"/v2\.0/(ports|security-group-rules)",
    "nova": r"/v2\.1/(servers)(?:/detail)?",
    "cinder": r"/v3/\w+/(volumes)(?:/detail)?",
    "octavia": r"/v2(?:\.0)?/lbaas/(loadbalancers)",
    "designate": rf"/v2(?:/zones/{UUID})?/(recordsets)",
}
JSON = {"Content-Type": "application/json"}
SETTABLE = ("name", "description", "metadata")
BUILDING = {"status": "BUILD", "OS-EXT-STS:vm_state": "building", "OS-EXT-STS:power_state": 0, "addresses": {}}


@dataclass
class Boot:
    fields: Json
    started: float
    seen_ready: float = 0
    """When the client was first told so."""


@dataclass(frozen=True)
class View:
    """One list at one microversion."""

    reply: Reply
    ids: list[str]
    show: Callable[[str], Json]


class Cloud:
    """Not safe for threads: the server lets in one request at a time, and does its waiting outside."""

    def __init__(self, sample: Sample, counts: dict[str, int], build_seconds: float = 0) -> None:
        self.sample, self.build_seconds = sample, build_seconds
        self.copies: dict[str, tuple[str, int]] = {}
        """The original and the index of each id."""
        self.views: dict[tuple[str, ...], View] = {}
        self.boots: dict[str, Boot] = {}
        self.polls = 0
        """Reads of servers, while there is a new one that the client has not seen ready."""
        for kind, count in counts.items():
            self.add(kind, range(count))

    def add(self, kind: str, indexes: range) -> None:
        originals = [id for id, owner in self.sample.owners.items() if owner == kind]
        self.copies |= {id_of_copy(id, index): (id, index) for index in indexes for id in originals}
        self.views.clear()

    def answer(self, request: Request) -> tuple[Reply, int]:
        """The reply, and how many objects it lists."""
        path, _, query = request.target.partition("?")
        if (request.method, request.service, path) == ("POST", "keystone", "/v3/auth/tokens"):
            return self.sample.ask(request), 0
        if request.method != "GET":
            return self.write(request), 0
        if re.fullmatch(r"/v2\.1/servers(/[^/]+)?", path) and not all(it.seen_ready for it in self.boots.values()):
            self.polls += 1
        if listed := re.fullmatch(LISTS.get(request.service, "(?!)"), path):
            return self.page(replace(request, target=path), listed[1].replace("-", "_"), query)
        return self.get(request), 0

    def get(self, request: Request) -> Reply:
        ids = [id for id in re.findall(UUID, request.target) if id in self.copies]
        if not ids:
            if self.sample.shared["group"] in request.target or "security-groups?" in request.target:
                return self.with_every_rule(self.sample.ask(request), request)
            return self.sample.ask(request)
        if len(set(ids)) > 1:
            raise Unmodelled("several copies in one request")
        original, index = self.copies[ids[0]]
        reply = self.sample.ask(replace(request, target=request.target.replace(ids[0], original)))
        body = self.sample.copy(reply.body, index)
        if ids[0] in self.boots and request.target == f"/v2.1/servers/{ids[0]}":
            body = json.dumps({"server": self.shown(self.as_built(json.loads(body)["server"]))})
        return replace(reply, body=body)

    def with_every_rule(self, reply: Reply, request: Request) -> Reply:
        """A security group shows its rules, and so their copies."""
        body, shared = json.loads(reply.body), self.sample.shared["group"]
        for group in body.get("security_groups", [body.get("security_group", {})]):
            if group.get("id") == shared and "security_group_rules" in group:
                view = self.view(replace(request, target="/v2.0/security-group-rules"), "security_group_rules")
                rules = map(view.show, view.ids)
                group["security_group_rules"] = [it for it in rules if it["security_group_id"] == shared]
        return replace(reply, body=json.dumps(body))

    def view(self, request: Request, key: str) -> View:
        name = (request.service, request.target, request.microversion)
        if name in self.views:
            return self.views[name]
        reply = self.sample.ask(request)
        if reply.status != 200:
            raise Refusal(reply.status, reply.body)
        listed = {it["id"]: it for it in json.loads(reply.body)[key]}
        originals = {id: json.dumps(it) for id, it in listed.items() if id in self.sample.owners}
        known = {id: it for id, it in listed.items() if id not in originals}
        born = dict.fromkeys(known, -1) | {id: index for id, (it, index) in self.copies.items() if it in originals}

        def show(id: str) -> Json:
            if id not in known:
                original, index = self.copies[id]
                known[id] = json.loads(self.sample.copy(originals[original], index))
            return self.as_built(known[id]) if id in self.boots else known[id]

        order = listing.DIALECTS[request.service].order
        self.views[name] = View(reply, sorted(born, key=lambda id: order(id, born[id])), show)
        return self.views[name]

    def page(self, request: Request, key: str, query: str) -> tuple[Reply, int]:
        view, asked = self.view(request, key), urllib.parse.parse_qs(query)
        minor = int(request.microversion.partition(".")[2] or 0)
        page = listing.page(listing.DIALECTS[request.service], view.ids, view.show, asked, minor)
        body: Json = {key: [self.shown(it) for it in page.objects]}
        here = self.sample.project.lab.url(request.service) + request.target
        following = page.marker and f"{here}?{urllib.parse.urlencode(asked | {'marker': [page.marker]}, doseq=True)}"
        if request.service == "designate":
            body["links"] = {"self": here} | ({"next": following} if following else {})
            body["metadata"] = {"total_count": len(view.ids)}
        elif following:
            body[f"{key}_links"] = [{"rel": "next", "href": following}]
        return replace(view.reply, body=json.dumps(body)), len(page.objects)

    def write(self, request: Request) -> Reply:
        """Only what it takes to boot a server."""
        given = json.loads(request.body or "{}").get("server", {})
        fields = {key: given[key] for key in SETTABLE if key in given}
        if (request.method, request.target) == ("POST", "/v2.1/servers"):
            index = len(self.boots)
            self.add(SERVER, range(index, index + 1))
            id = id_of_copy(self.sample.instances[SERVER]["attributes"]["id"], index)
            self.boots[id] = Boot(fields, time.time())
            return Reply(202, JSON, json.dumps({"server": {"id": id, "links": [], "adminPass": "password"}}))
        id, _, rest = request.target.removeprefix("/v2.1/servers/").partition("/")
        if id in self.boots and (request.method, rest) == ("PUT", ""):
            self.boots[id].fields |= fields
            return self.get(replace(request, method="GET", body=b""))
        if id in self.boots and request.method == "DELETE" and rest.startswith("metadata/"):
            del self.boots[id].fields["metadata"][urllib.parse.unquote(rest.removeprefix("metadata/"))]
            return Reply(204, {}, "")
        raise Unmodelled("this write")

    def as_built(self, server: Json) -> Json:
        boot = self.boots[server["id"]]
        ready = boot.started + self.build_seconds
        is_ready = time.time() >= ready
        times = {"created": stamp(boot.started), "updated": stamp(ready if is_ready else boot.started)}
        changes = boot.fields | times | ({} if is_ready else BUILDING)
        return {key: changes.get(key, value) for key, value in server.items()}

    def shown(self, found: Json) -> Json:
        if (boot := self.boots.get(found.get("id", ""))) and found.get("status") == "ACTIVE":
            boot.seen_ready = boot.seen_ready or time.time()
        return found


def stamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
