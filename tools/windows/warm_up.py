"""The installer runs this on a throw-away folder, which it names.

Python compiles each module on first use. That wait is better spent under a progress bar than after a click.
"""

import importlib
import os
import sys
from pathlib import Path

from judgedesk._desk.server import startup

os.environ.pop("DATABASE_URL", None)
startup.open_desk(Path(sys.argv[1]))
for name in ("_cli.start", "_desk.server.attendant", "_desk.urls"):
    importlib.import_module(f"judgedesk.{name}")
