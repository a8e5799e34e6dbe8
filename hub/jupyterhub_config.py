"""A JupyterHub for the course, on one Linux machine. See docs/schools.md.

People log in with their accounts on this machine, and each server runs as its own account.
students.txt and teachers.txt, beside this file, say who may: one account name on each line.
"""

import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

c = globals()["c"]  # JupyterHub provides it


def names(file: str) -> list[str]:
    return Path(__file__).with_name(file).read_text(encoding="utf-8-sig").lower().split()


def ever_admitted() -> set[str]:
    with (
        suppress(sqlite3.OperationalError),  # the first start: there is no database yet
        closing(sqlite3.connect("file:jupyterhub.sqlite?mode=ro", uri=True)) as database,
    ):
        return {name for (name,) in database.execute("SELECT name FROM users")}
    return set()


students, teachers = names("students.txt"), names("teachers.txt")

c.JupyterHub.bind_url = "http://127.0.0.1:8000"  # put your https proxy in front of this
c.JupyterHub.authenticator_class = "pam"
c.JupyterHub.spawner_class = "localprocess"
c.Authenticator.allowed_users = {*students, *teachers}
c.Authenticator.allow_existing_users = False
# Whoever is taken off the lists is shut out, also with a cookie or a token that they still have.
c.Authenticator.blocked_users = ever_admitted() - {*students, *teachers}

c.Spawner.cmd = [sys.executable, "-P", "-m", "escoba.hub"]
c.Spawner.environment = {"ESCOBA_LANG": "fa"}  # or "en", or "both"
c.Spawner.http_timeout = 120  # a whole class logs in at once

# Each open lesson has a kernel. End those that were left, and then the server.
c.Spawner.args = [
    "--MappingKernelManager.cull_idle_timeout=1800",
    "--MappingKernelManager.cull_connected=True",
    "--ServerApp.shutdown_no_activity_timeout=1800",
]

# What `escoba hub send` and `escoba hub collect` need.
c.JupyterHub.activity_resolution = 0  # to see a login, however soon after a start it comes
c.JupyterHub.load_groups = {"students": {"users": students}}
scopes = [f"{scope}!group=students" for scope in ("read:users", "servers", "access:servers")]
c.JupyterHub.load_roles = [{"name": "teacher", "users": teachers, "scopes": scopes}]
