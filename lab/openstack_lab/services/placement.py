"""Placement: the API alone."""

from ..config import Sections
from ..layout import Lab


def settings(lab: Lab) -> Sections:
    return {"placement_database": dict(connection=lab.database("placement"))}
