"""Starting, awaiting and stopping the lab's own processes."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

from .layout import HOST, Lab

START_SECONDS = 600
STOP_SECONDS = 30


def spawn(lab: Lab, verb: str, name: str, *arguments: str) -> subprocess.Popen[bytes]:
    """Run `child` in the virtualenv, with none of the caller's credentials or proxies."""
    environment = {
        "PATH": f"{lab.venv}/bin:{os.defpath}",
        "HOME": str(lab.folder),
        "TMPDIR": str(lab.data),
        "PYTHONPATH": f"{Path(__file__).resolve().parents[1]}:{lab.etc}",
        "LANG": "C.UTF-8",
        "PYTHONWARNINGS": "ignore",
        "NO_EVENTLET_MONKEYPATCH": "1",
        "OS_GLANCE_CONFIG_DIR": str(lab.etc),
        "OS_DESIGNATE_CONFIG_DIR": str(lab.etc),
        "OS_PLACEMENT_CONFIG_DIR": str(lab.etc),
        "OS_NOVA_CONFIG_FILES": f"{lab.venv}/etc/nova/api-paste.ini;{lab.etc}/nova.conf",
        "OS_CINDER_DISABLE_EVENTLET_PATCHING": "1",
        "OS_NOVA_DISABLE_EVENTLET_PATCHING": "1",
    }
    command = [f"{lab.venv}/bin/python", "-m", "openstack_lab.child", str(lab.folder), str(lab.first_port), verb, name]
    with (lab.log / f"{name}.log").open("a") as log:
        child = subprocess.Popen(
            [*command, *arguments],
            env=environment,
            cwd=lab.folder,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    (lab.run / f"{name}.pid").write_text(identify(child.pid))
    return child


def identify(pid: int) -> str:
    """A pid file's text. The start time tells our process from a later one that was given the same pid."""
    return f"{pid} {status(pid)[19]}\n"


def status(pid: int) -> list[str]:
    """The fields after the program's name."""
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def is_zombie(pid: int) -> bool:
    """Its ports are free only once the last of its threads has ended."""
    fields = status(pid)
    return (fields[0], fields[17]) == ("Z", "1")


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def wait_for(lab: Lab, name: str, child: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + START_SECONDS
    while not listening(lab.port(name)):
        if child.poll() is not None or time.monotonic() > deadline:
            sys.exit(f"{name} did not start: see {lab.log / name}.log")
        time.sleep(0.1)


def stop_all(lab: Lab) -> None:
    for file in lab.run.glob("*.pid"):
        pid = int(file.read_text().split()[0])
        with contextlib.suppress(ProcessLookupError, FileNotFoundError):
            if identify(pid) == file.read_text():
                os.killpg(pid, signal.SIGKILL)  # the data is disposable: no need for a clean stop
                deadline = time.monotonic() + STOP_SECONDS
                while not is_zombie(pid) and time.monotonic() < deadline:  # conda-forge's Python has no pidfd_open
                    time.sleep(0.02)
        file.unlink()
