"""Mistral: the API alone, which stores workflows and runs none."""

import sys
from typing import Any

from ..config import Sections
from ..layout import Lab


def settings(_lab: Lab) -> Sections:
    return {"cron_trigger": dict(enabled=False)}


def create_schema(database: str) -> None:
    import sqlalchemy
    from mistral.db.v2.sqlalchemy import models

    engine = sqlalchemy.create_engine(database)
    models.WorkflowDefinition.metadata.create_all(engine)
    with engine.begin() as connection:
        # Without this row, which a migration adds, every write is refused.
        connection.execute(sqlalchemy.insert(models.MistralMetrics), {"name": "maintenance_status", "value": "RUNNING"})


def start() -> Any:
    from oslo_service import backend

    backend.init_backend(backend.BackendType.THREADING)
    from mistral import config
    from mistral.api import app

    config.parse_args(args=sys.argv[1:])
    return app.setup_app()
