"""Django's own commands, such as `check --deploy`, with the settings that the environment gives the desk."""

import os

from django.core.management import execute_from_command_line

from judgedesk._desk.server.startup import configure, data_folder

if __name__ == "__main__":
    configure(data_folder(None), public_url=os.environ.get("JUDGEDESK_PUBLIC_URL", "").rstrip("/").lower())
    execute_from_command_line()
