"""A new project in the OpenStack lab."""

import json
import os
import secrets
import urllib.parse
from pathlib import Path

from openstack_lab.layout import PASSWORD, REGION, Lab
from openstack_lab.seed import Account, add_account


class Project:
    def __init__(self) -> None:
        folder = Path(os.environ["TETRA_LAB"])
        self.name = name = f"bench-{secrets.token_hex(4)}"
        auth_url = json.loads((folder / "clouds.yaml").read_text())["clouds"]["admin"]["auth"]["auth_url"]
        self.lab = Lab(folder, urllib.parse.urlsplit(auth_url).port or 0)
        admin = Account(self.lab)
        add_account(admin, name, ["member"])
        self.member = Account(self.lab, name)
        self.provider = f"""
            provider "openstack" {{
              auth_url    = "{auth_url}"
              region      = "{REGION}"
              domain_name = "Default"
              user_name   = "{name}"
              tenant_name = "{name}"
              password    = "{PASSWORD}"
            }}"""

    def requests(self) -> int:
        """From providers, as opposed to those that the services send each other."""
        return sum("terraform" in line.lower() for line in (self.lab.log / "access.log").open())
