"""Designate's producer, worker and name servers, as one thread that reports every change as served."""

import threading
import time
import traceback
from typing import Any

from designate import context
from designate.worker.rpcapi import WorkerAPI


def install(central: Any) -> None:
    changed = threading.Event()
    update_zone = central.storage.update_zone

    def update_and_wake(*arguments: Any) -> Any:
        changed.set()
        return update_zone(*arguments)

    central.storage.update_zone = update_and_wake
    WorkerAPI.create_zone = WorkerAPI.update_zone = WorkerAPI.delete_zone = lambda *_, **__: changed.set()
    threading.Thread(target=serve, args=(central, changed), daemon=True).start()


def serve(central: Any, changed: threading.Event) -> None:
    while True:
        changed.wait(timeout=2)  # the timeout covers a commit that comes after its signal
        time.sleep(0.1)
        changed.clear()
        admin = context.DesignateContext.get_admin_context(all_tenants=True)
        try:
            for zone in central.storage.find_zones(admin, {"increment_serial": True}):
                central.update_status(admin, zone.id, "SUCCESS", central.increment_zone_serial(admin, zone))
            for zone in central.storage.find_zones(admin, {"status": "PENDING"}):
                central.update_status(admin, zone.id, "SUCCESS", zone.serial, zone.action)
        except Exception:  # a zone that changed meanwhile must not end the thread
            traceback.print_exc()
