"""Running one configuration under tetra and upstream in turn."""

import contextlib
import json
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tetra_tools.providers import Json, output, state_file, upstream_binaries, workspace

Command = tuple[str, ...]
# This fails unless the plan is empty.
PLAN = ("tofu", "plan", "-no-color", "-detailed-exitcode")
APPLY = ("tofu", "apply", "-no-color", "-auto-approve")
DESTROY = ("tofu", "destroy", "-no-color", "-auto-approve")


@dataclass(frozen=True)
class Cost:
    seconds: float
    requests: float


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

    def adopt(self, kind: str, objects: list[Json]) -> None:
        """Makes these the instances of `KIND.it`. An apply of thousands is slow: it writes state after each."""
        instances = [{"index_key": index, "attributes": known} for index, known in enumerate(objects)]
        (self.folder / "terraform.tfstate").write_text(json.dumps(state_file({kind: instances})))
        self.run((*APPLY, "-refresh-only"))


@dataclass(frozen=True)
class Race:
    tetra: Path
    peers: Path
    simulator: Path
    rounds: int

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
        """The medians of tetra and of upstream. `requests` counts what the server has received so far."""
        runs: dict[Path, list[Cost]] = {self.tetra: [], self.upstream(stack.provider): []}
        for _ in range(self.rounds):
            for binary, costs in runs.items():
                stack.use(binary)
                before = requests()
                costs.append(Cost(stack.run(*commands), requests() - before))
                stack.use(self.tetra)
                stack.run(*undo)
        return [
            Cost(statistics.median(it.seconds for it in costs), statistics.median(it.requests for it in costs))
            for costs in runs.values()
        ]

    def cli_alone(self, count: int, commands: Sequence[Command]) -> float:
        """The same commands on as many resources that are built into the CLI, so that no provider runs."""
        with workspace({}) as folder:
            stack = Stack(folder, "terraform")
            stack.configure(f'resource "terraform_data" "it" {{\ncount = {count}\ninput = count.index\n}}\n')
            if PLAN in commands:
                stack.run(APPLY)

            def once() -> float:
                seconds = stack.run(*commands)
                if commands[-1] == APPLY:
                    stack.run(DESTROY)
                return seconds

            return self.median(once)
