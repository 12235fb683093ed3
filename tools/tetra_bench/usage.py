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
    own_mebibytes: float
    """Without the pages of the program and its libraries, which are shared and can be dropped."""


def of_provider(folder: Path, command: tuple[str, ...]) -> Usage:
    """The CLI starts a provider several times, so this is the sum of their times and the highest of their peaks."""
    seen: list[tuple[str, Usage]] = []
    with subprocess.Popen(command, cwd=folder, env=environment(folder), stdout=subprocess.DEVNULL) as cli:
        while cli.poll() is None:
            for process in Path("/proc").glob("[0-9]*"):
                with contextlib.suppress(OSError):  # it may end at any moment
                    if found := read(process, cli.pid):
                        seen.append((process.name, found))
            time.sleep(0.01)
    if cli.returncode or not seen:
        sys.exit(f"`{' '.join(command)}` failed, or started no provider")
    seconds = sum({pid: it.seconds for pid, it in seen}.values())
    return Usage(seconds, max(it.mebibytes for _, it in seen), max(it.own_mebibytes for _, it in seen))


def read(process: Path, parent: int) -> Usage | None:
    name, _, rest = (process / "stat").read_text().rpartition(")")
    fields = rest.split()  # from the third of proc_pid_stat(5) on
    if int(fields[1]) != parent or "terraform-prov" not in name:
        return None
    sizes = re.findall(r"(?:VmHWM|RssAnon):\s*(\d+)", (process / "status").read_text())
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return Usage(seconds, int(sizes[0]) / 1024, int(sizes[1]) / 1024) if len(sizes) == 2 else None
