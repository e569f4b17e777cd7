"""The plan for an upload, as its choices and the club's layout stand now."""

import hashlib

from judgedesk._api.archive import ImportPlan
from judgedesk._api.archive_files import FileReader, Read
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.imports import archive_import, uploads
from judgedesk._desk.imports.models import ClubLayout
from judgedesk._desk.imports.progress import Tell
from judgedesk._desk.imports.uploads import Upload

_last_read: dict[object, Read] = {}
"""The files of this process's latest review. After a mend, only one of them has to be read again."""


def layout_of(club: Club) -> str:
    return ClubLayout.objects.filter(club=club).values_list("toml", flat=True).first() or ""


def plan_of(club: Club, upload: Upload, tell: Tell) -> ImportPlan:
    read: dict[object, Read] = {}

    def read_file(reader: FileReader, name: str, data: bytes) -> Read:
        tell("reading", len(read), len(upload.names))
        key = reader, name, hashlib.sha256(data).digest()
        read[key] = _last_read.get(key) or reader.read(name, data)
        return read[key]

    plan = archive_import.plan_for(
        club,
        uploads.files_of(club, upload),
        evenings=upload.evenings,
        choices=upload.choices,
        layout=layout_of(club),
        read_file=read_file,
    )
    _last_read.clear()
    _last_read.update(read)
    return plan
