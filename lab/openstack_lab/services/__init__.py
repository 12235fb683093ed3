"""How each OpenStack project is put together in one process. Runs inside the virtualenv."""
