"""Keystone: the API alone."""

import os

from ..config import Sections
from ..layout import PASSWORD, REGION, Lab


def settings(lab: Lab) -> Sections:
    repositories = ("fernet_tokens", "fernet_receipts", "credential")
    return {
        "auth": dict(methods="password,token,application_credential,totp"),
        "totp": dict(included_previous_windows=10),  # a busy machine is slow to use a code
        "identity": dict(password_hash_rounds=4),
        "cache": dict(enabled=True, backend="oslo_cache.dict"),
        **{name: dict(key_repository=lab.data / "keystone" / name) for name in repositories},
    }


def migrations(_lab: Lab) -> list[list[str]]:
    owner = ["--keystone-user", str(os.getuid()), "--keystone-group", str(os.getgid())]
    return [
        ["db_sync"],
        ["fernet_setup", *owner],
        ["credential_setup", *owner],
        ["bootstrap", "--bootstrap-password", PASSWORD, "--bootstrap-region-id", REGION],
    ]
