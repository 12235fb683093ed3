"""Metadata keys with which a test steers the back end of one volume or server."""

import time
from collections.abc import Callable, Mapping

FAIL = "lab_fail"
"""Creation fails. For a server, the value becomes the fault's message."""
HOLD = "lab_hold"
"""Creation does not finish until the key is removed."""
LONGEST_HOLD_SECONDS = 300


def wait_while_held(metadata: Callable[[], Mapping[str, str]]) -> None:
    deadline = time.monotonic() + LONGEST_HOLD_SECONDS
    while HOLD in metadata() and time.monotonic() < deadline:
        time.sleep(0.2)
