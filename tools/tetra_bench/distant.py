"""Large plans and long waits on the stand-in, at 50 ms a request."""

import contextlib
import functools
import shutil
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from .cost import Cost, middle
from .race import APPLY, PLAN, SMALL_ROUNDS, Plans, Race, Stack
from .report import Figure, at_most, times_better
from .stand_in.cloud import Cloud
from .stand_in.sample import BALANCER, PORT, RECORD, RULE, SERVER, VOLUME, Sample
from .stand_in.server import StandIn, serving

MIX_OF_20 = {SERVER: 4, PORT: 4, RULE: 5, VOLUME: 4, BALANCER: 1, RECORD: 2}
BUILD_SECONDS = (30, 45, 90)

new_sample, sampling = functools.cache(Sample), threading.Lock()


def sample_of(race: Race, *kinds: str) -> Sample:
    with sampling:
        sample = new_sample(race.tetra)
    sample.make(kinds)
    return sample


@contextlib.contextmanager
def managed(race: Race, counts: dict[str, int], cloud: Cloud) -> Iterator[tuple[Stack, StandIn]]:
    """A stack whose configuration and state have the first `counts` of the cloud's objects."""
    with serving(cloud) as server, race.stack("openstack", server.relocate(cloud.sample.config(counts))) as stack:
        stack.store(cloud.sample.state(counts, server.relocate))
        yield stack, server


@contextlib.contextmanager
def ready(race: Race, counts: dict[str, int], in_project: dict[str, int]) -> Iterator[tuple[Stack, StandIn]]:
    sample = sample_of(race, *counts)
    # A small plan first, so that no timed request is the first of its kind, which goes to the lab.
    few = dict.fromkeys(counts, 20)
    with managed(race, few, Cloud(sample, few)) as (stack, server):
        race.once().alternate(stack, [PLAN], server.requests)
    with managed(race, counts, Cloud(sample, in_project)) as both:
        yield both


def without_hints(stack: Stack, server: StandIn) -> Cost:
    """A plan in a fresh checkout, with state where tetra cannot see it, as with a remote backend in CI."""
    usual, elsewhere = stack.folder / "terraform.tfstate", stack.folder / "elsewhere"
    usual.rename(elsewhere)
    shutil.rmtree(stack.folder / ".terraform", ignore_errors=True)
    cost = stack.cost((*PLAN, f"-state={elsewhere}"), requests=server.requests)
    elsewhere.rename(usual)
    return cost


def plans(race: Race, counts: dict[str, int]) -> Plans:
    with ready(race, counts, counts) as (stack, server):
        return race.plans(stack, server.requests)


def request_count(work: str, found: Plans) -> Figure:
    return Figure(f"{work}: requests", "", found.tetra.requests, found.upstream.requests)


def in_a_crowd(kind: str, noun: str, count: int, crowd: int, goal: int, race: Race) -> Iterator[Figure]:
    with ready(race, {kind: count}, {kind: crowd}) as (stack, server):
        found = race.plans(stack, server.requests)
        unaided = replace(found, tetra=middle([without_hints(stack, server) for _ in range(race.rounds)]))
    work = f"No-op plan, {count} {noun} among {crowd:,}"
    for name, these in ((work, found), (f"{work}, without hints", unaided)):
        yield these.time(name, goal)
        yield request_count(name, these)


def one_server(race: Race) -> Iterator[Figure]:
    """Upstream plans a new object without a request, and tetra looks ahead."""
    sample = sample_of(race, SERVER)
    for work, stored in (("No-op plan, one server", 1), ("Plan, one new server", 0)):
        with managed(race, {SERVER: 1}, Cloud(sample, {SERVER: stored})) as (stack, server):
            if not stored:
                (stack.folder / "terraform.tfstate").unlink()
            plan = [("tofu", "plan", "-no-color")]
            race.once().alternate(stack, plan, server.requests)  # the first request of each kind goes to the lab
            ours, theirs = replace(race, rounds=SMALL_ROUNDS).alternate(stack, plan, server.requests)
        yield times_better(1, work, "s", ours.seconds, theirs.seconds)
        yield Figure(f"{work}: requests", "", ours.requests, theirs.requests)


def servers(race: Race) -> Iterator[Figure]:
    work, found = "No-op plan, 500 servers", plans(race, {SERVER: 500})
    yield found.time(work, 10)
    yield at_most(40, f"{work}: requests", "", found.tetra.requests, found.upstream.requests)
    yield found.processor_time(work)


def volumes(race: Race) -> Iterator[Figure]:
    work, found = "No-op plan, 500 volumes", plans(race, {VOLUME: 500})
    yield found.time(work, 3)
    yield request_count(work, found)
    yield times_better(3, f"{work}: peak memory", "MiB", found.tetra.mebibytes, found.upstream.mebibytes)
    yield Figure(f"{work}: of that, heap and stacks", "MiB", found.tetra.own_mebibytes, found.upstream.own_mebibytes)


def mix(size: int) -> dict[str, int]:
    return {kind: share * size // 20 for kind, share in MIX_OF_20.items()}


def mixed(race: Race) -> Iterator[Figure]:
    work, found = "No-op plan, 500 of a mixed stack", plans(race, mix(500))
    yield found.time(work, 8)
    yield request_count(work, found)
    yield found.processor_time(work)


def large_mixed(race: Race) -> Iterator[Figure]:
    work, found = "No-op plan, 5,000 of a mixed stack", plans(race.once(), mix(5000))
    figure, large = found.time(work, 10), found.tetra
    yield figure
    if figure.floor:
        is_near = large.seconds <= 1.5 * figure.floor
        yield replace(figure, work=f"{work}: against the floor", upstream=None, goal="floor +50%", is_met=is_near)
    yield request_count(work, found)
    yield found.processor_time(work)

    with managed(race, mix(500), Cloud(sample_of(race), mix(500))) as (stack, _):
        small = middle([stack.cost(PLAN) for _ in range(race.rounds)])
    for measure, unit, before, after in (
        ("time", "s", small.seconds, large.seconds),
        ("provider's processor time", "s", small.provider_seconds, large.provider_seconds),
        ("peak memory", "MiB", small.mebibytes, large.mebibytes),
    ):
        name, growth = f"From 500 to 5,000 of that stack: {measure}", f"{after / before:.1f} times that of 500"
        yield Figure(name, unit, after, goal="at most 12 times", is_met=after <= 12 * before, result=growth)


def builds(race: Race) -> Iterator[Figure]:
    """All the applies run side by side, each on a stand-in of its own."""
    sample = sample_of(race, SERVER)

    def polls(binary: Path, count: int, seconds: int) -> tuple[int, float]:
        """How many there were, and the longest that a server was ready without the client knowing."""
        cloud = Cloud(sample, {}, seconds)
        with serving(cloud) as server, race.stack("openstack", server.relocate(sample.config({SERVER: count}))) as it:
            it.use(binary)
            it.run((*APPLY, f"-parallelism={count}"))
        return cloud.polls, max(boot.seen_ready - boot.started - seconds for boot in cloud.boots.values())

    binaries = race.tetra, race.upstream("openstack")
    for binary in binaries:  # the first request of each kind goes to the lab
        polls(binary, 1, 0)
    cases = [(count, seconds) for count in (1, 50) for seconds in BUILD_SECONDS]
    with ThreadPoolExecutor(2 * len(cases)) as threads:
        runs = {case: [threads.submit(polls, binary, *case) for binary in binaries] for case in cases}
    for (count, seconds), pair in runs.items():
        (ours, our_delay), (theirs, their_delay) = (run.result() for run in pair)
        subject = "A server that takes" if count == 1 else f"{count} servers that take"
        figure = times_better(1, f"{subject} {seconds} s to build: polls", "", ours, theirs)
        yield replace(figure, result=f"noticed after {our_delay:.1f} s, against {their_delay:.1f} s")
