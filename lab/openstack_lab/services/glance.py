"""Glance: the API alone."""

import shutil

from ..config import Sections
from ..layout import HOST, Lab
from ..seed import Account


def settings(lab: Lab) -> Sections:
    stores = ("file", "os_glance_staging_store", "os_glance_tasks_store")
    return {
        "DEFAULT": dict(enabled_backends="file:file", enabled_import_methods="[glance-direct,web-download]"),
        "glance_store": dict(default_backend="file"),
        "import_filtering_opts": dict(allowed_hosts=f"[{HOST}]", allowed_ports="[]"),
        "paste_deploy": dict(flavor="keystone", config_file=lab.venv / "etc/glance/glance-api-paste.ini"),
        **{name: dict(filesystem_store_datadir=lab.data / "glance" / name) for name in stores},
    }


def write_files(lab: Lab) -> None:
    shutil.copy(lab.etc / "glance.conf", lab.etc / "glance-api.conf")  # the name its API insists on


def seed(admin: Account) -> None:
    image = {"name": "lab-image", "visibility": "public", "disk_format": "raw", "container_format": "bare"}
    image_id = admin.call("glance", "POST", "/v2/images", image)["id"]
    admin.call("glance", "PUT", f"/v2/images/{image_id}/file", bytes(1024))
