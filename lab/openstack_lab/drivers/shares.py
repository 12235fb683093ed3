"""Manila's back end: the dummy of its own tests, with share servers that need no ports."""

from typing import Any

from manila.tests.share.drivers import dummy


class Shares(dummy.DummyDriver):
    def get_network_allocations_number(self) -> int:
        return 0

    def get_admin_network_allocations_number(self) -> int:
        return 0

    def _setup_server(self, *_: Any, **__: Any) -> dict[str, str]:
        return {}

    def _generate_export_locations(self, mountpoint: str, share_server: Any = None) -> Any:
        return super()._generate_export_locations(mountpoint)
