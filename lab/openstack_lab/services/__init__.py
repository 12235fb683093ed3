"""One module for each OpenStack project. It imports the project only inside functions, and may have:

settings(lab)            the sections of NAME.conf, on top of `config.common`
write_files(lab)         further configuration files
ENTRY_POINTS             drivers that the project finds only by entry point
create_schema(database)  makes the tables, where the project's migrations do not run here as they are
migrations(lab)          or else the arguments of each `NAME-manage` run, if that is not just `db sync`
start()                  gives the WSGI application, if more must run than `NAME.wsgi.api`
seed(admin)              makes the public objects of a new cloud
"""

import importlib
from types import ModuleType


def find(name: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{name}")
