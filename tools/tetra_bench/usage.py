"""What the provider's own processes use, as Linux tells it. Watching costs time, so these runs are never timed."""

import contextlib
import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from tetra_tools.providers import environment


@dataclass(frozen=True)
class Usage:
    seconds: float
    mebibytes: float


def of_provider(folder: Path, command: tuple[str, ...]) -> Usage:
    """The CLI starts a provider several times, so this is the sum of their times and the highest of their peaks."""
    seen: dict[str, Usage] = {}
    with subprocess.Popen(command, cwd=folder, env=environment(folder), stdout=subprocess.DEVNULL) as cli:
        while cli.poll() is None:
            for process in Path("/proc").glob("[0-9]*"):
                with contextlib.suppress(OSError):  # it may end at any moment
                    if found := read(process, cli.pid):
                        seen[process.name] = found
            time.sleep(0.01)
    if cli.returncode or not seen:
        sys.exit(f"`{' '.join(command)}` failed, or started no provider")
    return Usage(sum(it.seconds for it in seen.values()), max(it.mebibytes for it in seen.values()))


def read(process: Path, parent: int) -> Usage | None:
    name, _, rest = (process / "stat").read_text().rpartition(")")
    fields = rest.split()  # from the third of proc_pid_stat(5) on
    if int(fields[1]) != parent or "terraform-prov" not in name:
        return None
    peak = re.search(r"VmHWM:\s*(\d+)", (process / "status").read_text())
    return peak and Usage((int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"), int(peak[1]) / 1024)
