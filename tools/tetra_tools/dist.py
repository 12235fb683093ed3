"""Package a built binary: an archive of tetra, and each provider's zip, manifest and checksums for a registry."""

import hashlib
import platform
import zipfile
from pathlib import Path

from .providers import CHECKOUT, version_of

# The address that `tetra install` uses. With it the providers' folder is also a filesystem mirror.
MIRROR = "mirror/tetra.invalid/tetra"
ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}


def this_platform() -> str:
    machine = platform.machine().lower()
    return f"{platform.system().lower()}_{ARCHITECTURES.get(machine, machine)}"


def run(tetra: Path, names: list[str], folder: Path, target: str) -> None:
    version = version_of(tetra)
    pack(folder / f"tetra_{version}_{target}.zip", tetra, "tetra")
    write_sums(folder, f"tetra_{version}")
    for name in names:
        package, release = folder / MIRROR / name, f"terraform-provider-{name}_{version}"
        pack(package / f"{release}_{target}.zip", tetra, f"terraform-provider-{name}_v{version}")
        # The same bytes on every platform, whatever line endings the checkout has.
        manifest = (CHECKOUT / "terraform-registry-manifest.json").read_text()
        (package / f"{release}_manifest.json").write_text(manifest, newline="\n")
        write_sums(package, release)


def pack(archive: Path, binary: Path, name: str) -> None:
    archive.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.write(binary, name + binary.suffix)
        packed.write(CHECKOUT / "LICENSE", "LICENSE")
    print(archive)


def write_sums(folder: Path, release: str) -> None:
    files = sorted(file for file in folder.glob(f"{release}_*") if file.suffix in (".zip", ".json"))
    lines = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files]
    (folder / f"{release}_SHA256SUMS").write_text("".join(lines), newline="\n")
