"""Applies on the OVHcloud simulator, where waiting is all the work."""

import contextlib
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .race import APPLY, DESTROY, Race, Stack
from .report import Figure, times_better

PLACE = 'service_name = local.project\nregion = "GRA11"'
INSTANCE = f"""
data "ovh_cloud_instance_flavors" "all" {{\n{PLACE}\n}}
data "ovh_cloud_instance_images" "all" {{\n{PLACE}\n}}
resource "ovh_cloud_network_private_vrack" "it" {{
  {PLACE}
  name = "bench"
}}
resource "ovh_cloud_network_private_vrack_subnet" "it" {{
  {PLACE}
  name       = "bench"
  network_id = ovh_cloud_network_private_vrack.it.id
  cidr       = "10.0.0.0/24"
}}
resource "ovh_cloud_storage_block_volume" "it" {{
  {PLACE}
  name = "bench"
  size = 10
}}
resource "ovh_cloud_instance" "it" {{
  {PLACE}
  name       = "bench"
  flavor_id  = data.ovh_cloud_instance_flavors.all.flavors[0].id
  image_id   = data.ovh_cloud_instance_images.all.images[0].id
  volume_ids = [ovh_cloud_storage_block_volume.it.id]
  networks = [{{
    network_id = ovh_cloud_network_private_vrack.it.id
    subnet_id  = ovh_cloud_network_private_vrack_subnet.it.id
  }}]
}}"""
VOLUMES = f"""
resource "ovh_cloud_storage_block_volume" "it" {{
  {PLACE}
  count = 10
  name  = "bench-${{count.index}}"
  size  = 10
}}"""


@contextlib.contextmanager
def simulated(race: Race, config: str, delay_seconds: int) -> Iterator[tuple[Stack, Callable[[], int]]]:
    """A stack on a new simulator, and a count of the requests that it has had."""
    if not race.simulator:
        sys.exit("this workload needs --simulator")
    with race.stack("ovh", "") as stack:
        log = stack.folder / "simulator.log"

        def lines() -> list[str]:
            time.sleep(0.5)  # it logs a moment after it answers
            return log.read_text().splitlines()

        command = [str(race.simulator), "--log", f"--delay-ms={1000 * delay_seconds}"]
        with log.open("w") as file, subprocess.Popen(command, stdout=file) as simulator:
            try:
                settings = dict(re.findall(r"OVH_(\w+)=(\S+)", lines()[0]))
                project = settings.pop("CLOUD_PROJECT_SERVICE")
                block = "".join(f'{name.lower()} = "{value}"\n' for name, value in settings.items())
                stack.configure(f'provider "ovh" {{\n{block}}}\nlocals {{ project = "{project}" }}\n{config}')
                yield stack, lambda: len(lines())
            finally:
                simulator.kill()


def instance(race: Race) -> Iterator[Figure]:
    with simulated(race, INSTANCE, 2) as (stack, requests):
        ours, theirs = race.alternate(stack, [APPLY], requests, undo=[DESTROY])
    # The network, the subnet and the instance wait for each other.
    floor = race.cli_alone(4, [APPLY]) + 3 * 2
    work = "Apply, OVH instance with network and volume"
    yield Figure(work, "s", ours.seconds, theirs.seconds, floor, "3x", theirs.seconds >= 3 * ours.seconds)
    yield Figure(f"{work}: requests", "", ours.requests, theirs.requests)


def slow_cloud(race: Race) -> Iterator[Figure]:
    def requests_of(binary: Path) -> float:
        with simulated(race, VOLUMES, 60) as (stack, requests):
            stack.use(binary)
            before = requests()
            stack.run(APPLY)
            return requests() - before

    with ThreadPoolExecutor() as threads:
        ours, theirs = threads.map(requests_of, (race.tetra, race.upstream("ovh")))
    yield times_better(1, "Ten OVH volumes that take a minute: requests", "", ours, theirs)
