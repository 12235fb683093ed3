"""What a command and the providers that it starts use, as Linux tells it."""

import contextlib
import os
import re
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

SECONDS_BETWEEN_LOOKS = 0.025


@dataclass(frozen=True)
class Cost:
    seconds: float = 0
    cli_seconds: float = 0
    """Processor time."""
    provider_seconds: float = 0
    """The CLI starts a provider several times, so this is the sum of their processor times."""
    mebibytes: float = 0
    """The highest of their peaks."""
    own_mebibytes: float = 0
    """The most that one was seen to have in heap and stacks. The rest is program text, which processes share."""
    requests: float = 0

    def then(self, other: "Cost") -> "Cost":
        return Cost(
            self.seconds + other.seconds,
            self.cli_seconds + other.cli_seconds,
            self.provider_seconds + other.provider_seconds,
            max(self.mebibytes, other.mebibytes),
            max(self.own_mebibytes, other.own_mebibytes),
            self.requests + other.requests,
        )


def middle(costs: Sequence[Cost]) -> Cost:
    return Cost(*(statistics.median(column) for column in zip(*map(astuple, costs), strict=True)))


def measure(
    command: Sequence[str], folder: Path, env: dict[str, str], *, is_subject: bool = False
) -> tuple[Cost, subprocess.CompletedProcess[str]]:
    """With `is_subject`, the memory is the command's own. Both of its outputs come back as one."""
    peaks, has_ended = [(0.0, 0.0)], threading.Event()

    def watch(pid: int) -> None:
        while not has_ended.wait(SECONDS_BETWEEN_LOOKS / (10 if is_subject else 1)):
            with contextlib.suppress(OSError):  # a process or a thread may end at any moment
                peaks.extend(map(memory, [pid] if is_subject else providers_of(pid)))

    with tempfile.TemporaryFile("w+") as printed:
        started = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, env=env, stdout=printed, stderr=printed) as process:
            threading.Thread(target=watch, args=[process.pid], daemon=True).start()
            # Until it is reaped, its own times and those of its children can be read apart.
            os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
            seconds = time.perf_counter() - started
            has_ended.set()
            fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
        printed.seek(0)
        ended = subprocess.CompletedProcess(command, process.returncode, printed.read())
    user, system, children_user, children_system = (int(it) / os.sysconf("SC_CLK_TCK") for it in fields[11:15])
    most = (max(column) for column in zip(*peaks, strict=True))
    return Cost(seconds, user + system, children_user + children_system, *most), ended


def providers_of(pid: int) -> list[int]:
    """A child that has not yet become the provider still shows the CLI's memory."""
    threads = os.listdir(f"/proc/{pid}/task")
    children = [it for thread in threads for it in read(f"/proc/{pid}/task/{thread}/children").split()]
    return [int(child) for child in children if read(f"/proc/{child}/comm").startswith("terraform-prov")]


def memory(pid: int) -> tuple[float, float]:
    """The peak so far, and what is not mapped from files now."""
    sizes = dict(re.findall(r"(\w+):\s*(\d+) kB", read(f"/proc/{pid}/status")))
    return int(sizes.get("VmHWM", 0)) / 1024, int(sizes.get("RssAnon", 0)) / 1024


def read(path: str) -> str:
    with open(path, "rb", buffering=0) as file:
        return file.read().decode()
