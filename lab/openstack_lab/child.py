"""One process of the lab, inside the virtualenv: `child FOLDER PORT manage|serve NAME [ARGUMENT...]`."""

import gc
import importlib
import os
import sys
import traceback
from pathlib import Path

from . import access_log, adapt, services
from .layout import HOST, Lab


def manage(lab: Lab, name: str, arguments: list[str]) -> None:
    if hasattr(project := services.find(name), "create_schema"):
        project.create_schema(lab.database(name))
    else:
        sys.argv += arguments
        sys.exit(importlib.import_module(f"{name}.cmd.manage").main())


def serve(lab: Lab, name: str) -> None:
    import waitress

    gc.disable()  # start-up makes millions of objects that live for ever: do not scan them, now or later
    if hasattr(project := services.find(name), "start"):
        application = project.start()
    else:
        application = importlib.import_module(f"{name}.wsgi.api").application
    gc.freeze()
    gc.set_threshold(50_000)  # and each request makes many thousands
    gc.enable()
    threads = 1 if name == "keystone" else 32  # on several threads, Keystone mixes up concurrent callers' tokens
    waitress.serve(
        access_log.wrap(lab, name, adapt.noting_reads(application)),
        host=HOST,
        port=lab.port(name),
        threads=threads,
        connection_limit=500,
        max_request_body_size=2**40,
    )


def main() -> None:
    folder, port, verb, name, *arguments = sys.argv[1:]
    lab = Lab(Path(folder), int(port))
    if name == "swift":
        services.find(name).serve(lab)
        return
    sys.argv = [name, "--config-file", str(lab.etc / f"{name}.conf")]  # OpenStack parses argv itself
    adapt.stay_on_loopback()
    adapt.share_sqlite()
    if verb == "manage":
        manage(lab, name, arguments)
    else:
        serve(lab, name)


if __name__ == "__main__":
    try:
        main()
    except Exception:
        traceback.print_exc()
        os._exit(1)  # threads that have started would keep a failed service alive, and `up` waiting
