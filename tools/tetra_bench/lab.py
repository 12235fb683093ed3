"""A project of its own in the OpenStack lab."""

import json
import os
import secrets
import urllib.parse
from pathlib import Path

from openstack_lab.layout import PASSWORD, REGION, Lab
from openstack_lab.seed import Account, add_account


class Project:
    def __init__(self, name: str = "") -> None:
        """With a name, the project must exist."""
        folder = Path(os.environ["TETRA_LAB"])
        auth_url = json.loads((folder / "clouds.yaml").read_text())["clouds"]["admin"]["auth"]["auth_url"]
        self.lab = Lab(folder, urllib.parse.urlsplit(auth_url).port or 0)
        if not name:
            name = f"bench-{secrets.token_hex(4)}"
            add_account(Account(self.lab), name, ["member"])
        self.name, self.member = name, Account(self.lab, name)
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
