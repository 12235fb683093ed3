"""Running one configuration under tetra and upstream in turn."""

import contextlib
import json
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tetra_tools.providers import Json, environment, output, state_file, upstream_binaries, workspace

from .cost import Cost, measure, middle
from .report import Figure, amount, times_better

Command = tuple[str, ...]
# This fails unless the plan is empty.
PLAN = ("tofu", "plan", "-no-color", "-detailed-exitcode")
APPLY = ("tofu", "apply", "-no-color", "-auto-approve")
DESTROY = ("tofu", "destroy", "-no-color", "-auto-approve")
SMALL_ROUNDS = 7
"""Commands that take a fraction of a second vary more."""


def uncounted() -> int:
    return 0


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


@dataclass(frozen=True)
class Stack:
    folder: Path
    provider: str

    def use(self, binary: Path) -> None:
        link = self.folder / f"terraform-provider-{self.provider}"
        link.unlink()
        link.symlink_to(binary)

    def configure(self, config: str) -> None:
        (self.folder / "main.tf").write_text(config)

    def run(self, *commands: Command) -> float:
        return timed(lambda: [output(self.folder, *command) for command in commands])

    def cost(self, *commands: Command, requests: Callable[[], int] = uncounted, **variables: str) -> Cost:
        """`requests` counts what the server has received so far."""
        before, total = requests(), Cost()
        for command in commands:
            cost, ended = measure(command, self.folder, environment(self.folder) | variables)
            if ended.returncode:
                sys.exit(f"`{' '.join(command)}` failed:\n{ended.stdout[-3000:]}")
            total = total.then(cost)
        return replace(total, requests=requests() - before)

    def store(self, state: Json) -> None:
        (self.folder / "terraform.tfstate").write_text(json.dumps(state))

    def adopt(self, kind: str, objects: list[Json]) -> None:
        """Makes these the instances of `KIND.it`. An apply of thousands is slow: it writes state after each."""
        instances = [{"index_key": index, "attributes": known} for index, known in enumerate(objects)]
        self.store(state_file({kind: instances}))
        self.run((*APPLY, "-refresh-only"))


@dataclass(frozen=True)
class Plans:
    """What one no-op plan costs with each provider."""

    tetra: Cost
    upstream: Cost
    floor: Cost | None

    def time(self, work: str, goal: int) -> Figure:
        figure = times_better(goal, work, "s", self.tetra.seconds, self.upstream.seconds)
        return replace(figure, floor=self.floor.seconds if self.floor else None)

    def processor_time(self, work: str) -> Figure:
        """The provider's, with the CLI's beside it."""
        ours, theirs, cli = self.tetra.provider_seconds, self.upstream.provider_seconds, self.tetra.cli_seconds
        share = f"the CLI uses {amount(cli, 's')} more, {cli / (cli + ours):.0%} of the sum"
        floor = self.floor.provider_seconds if self.floor else None
        return Figure(f"{work}: provider's processor time", "s", ours, theirs, floor, result=share)


@dataclass(frozen=True)
class Race:
    tetra: Path
    peers: Path
    simulator: Path | None
    floor: Path | None
    results: Path
    rounds: int
    build_seconds: float | None = None

    def once(self) -> "Race":
        return replace(self, rounds=1)

    def upstream(self, provider: str) -> Path:
        if not (binaries := upstream_binaries(self.peers, provider)):
            sys.exit(f"{self.peers} has no terraform-provider-{provider}_vX.Y.Z")
        return binaries[-1]

    @contextlib.contextmanager
    def stack(self, provider: str, config: str) -> Iterator[Stack]:
        with workspace({provider: self.tetra}) as folder:
            stack = Stack(folder, provider)
            stack.configure(config)
            yield stack

    def median(self, measure: Callable[[], float]) -> float:
        return statistics.median(measure() for _ in range(self.rounds))

    def alternate(
        self, stack: Stack, commands: Sequence[Command], requests: Callable[[], int], undo: Sequence[Command] = ()
    ) -> list[Cost]:
        """The medians of tetra and of upstream, which take turns."""
        runs: dict[Path, list[Cost]] = {self.tetra: [], self.upstream(stack.provider): []}
        for _ in range(self.rounds):
            for binary, costs in runs.items():
                stack.use(binary)
                costs.append(stack.cost(*commands, requests=requests))
                stack.use(self.tetra)
                stack.run(*undo)
        return [middle(costs) for costs in runs.values()]

    def plans(self, stack: Stack, requests: Callable[[], int]) -> Plans:
        ours, theirs = self.alternate(stack, [PLAN], requests)
        return Plans(ours, theirs, self.replayed(stack))

    def replayed(self, stack: Stack) -> Cost | None:
        """The floor: a plan with a provider that has all of tetra's answers ready. See crates/floor."""
        if not self.floor:
            return None
        answers = str(stack.folder / "answers")
        stack.use(self.floor)
        stack.cost(PLAN, requests=uncounted, FLOOR_ANSWERS=answers, FLOOR_RECORD=str(self.tetra))
        costs = [stack.cost(PLAN, requests=uncounted, FLOOR_ANSWERS=answers) for _ in range(self.rounds)]
        stack.use(self.tetra)
        return middle(costs)

    def cli_alone(self, count: int, commands: Sequence[Command]) -> float:
        """The same commands on as many resources that are built into the CLI, for the floor of an apply."""
        with workspace({}) as folder:
            stack = Stack(folder, "terraform")
            stack.configure(f'resource "terraform_data" "it" {{\ncount = {count}\ninput = count.index\n}}\n')

            def once() -> float:
                seconds = stack.run(*commands)
                if commands[-1] == APPLY:
                    stack.run(DESTROY)
                return seconds

            return self.median(once)
