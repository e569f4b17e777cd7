"""The owner's page for restoring a backup, or bringing in a laptop's event: a preview, and then the deed."""

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from judgedesk._api.outcome import Problem
from judgedesk._api.sources import is_json
from judgedesk._core import limits
from judgedesk._core.files import read_file, too_large
from judgedesk._core.i18n import Msg, language
from judgedesk._core.problems import Place, RefusedError, refusal
from judgedesk._desk.backup import backups
from judgedesk._desk.backup.backup_file import Backup, read_backup
from judgedesk._desk.restore import restoring, waiting_backups
from judgedesk._desk.restore.incoming import Choices
from judgedesk._desk.restore.report import KINDS, Outcome, Reported, grouped
from judgedesk._desk.storage.store import digest_of
from judgedesk._desk.web import queues, rendering
from judgedesk._desk.web.forms import FileForm

_TITLE = Msg("Restore a backup")


@queues.an_archive
@require_http_methods(["GET", "HEAD", "POST"])
def restore_page(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    posted = request.POST
    is_uploaded = request.method == "POST" and not {"upload", "undo"} & posted.keys()
    form = FileForm(Msg("A backup of an event, or of a whole desk"), request, is_sent=is_uploaded)
    faults = []
    try:
        if "undo" in posted:
            name = posted["undo"]
            return _review(request, read_backup(_saved(name), name), name, {"undo": name})
        if "upload" in posted:
            name, token = posted.get("file_name", ""), posted["upload"]
            backup = read_backup(read_file(waiting_backups.find(token), limits.ARCHIVE_BYTES), name)
            return _review(request, backup, name, {"file_name": name, "upload": token})
        if form.is_valid():
            name, data = form.cleaned_data["file"].name, form.cleaned_data["file"].read()
            if len(data) > limits.ARCHIVE_BYTES:
                raise too_large(name, limits.ARCHIVE_BYTES)
            if not is_json(data):
                cause = Msg("This file is not a backup.")
                fix = Msg("A backup's name ends in .json. For a sheet of results, use “Import from a file”.")
                raise refusal("other_format", cause, fix, place=Place(name))
            backup = read_backup(data, name)
            return _review(request, backup, name, {"file_name": name, "upload": waiting_backups.keep(data)})
    except RefusedError as error:
        faults = [Problem(each, language()) for each in error.faults]
    status = 422 if faults or form.errors else 200
    return rendering.render(request, "restore/upload.html", _TITLE, status, form=form, faults=faults)


def _saved(name: str) -> bytes:
    paths = {each.name: each for each in backups.folder().glob(f"{backups.BEFORE_RESTORE}-*.json")}
    if name not in paths:
        raise Http404
    return read_file(paths[name], limits.BACKUP_BYTES)


def _mark(plan: Outcome) -> str:
    """Of all that a preview says, which includes how much would be undone."""
    return digest_of([(each.key, each.fate, each.address, str(each.note)) for each in plan.items])


def _only_with_ticks(backup: Backup, name: str, plan: Outcome) -> list[Reported]:
    """The backup's version of an event can bring players whom this desk's version lacks."""
    if not any(each.is_choice for each in plan.items):
        return []
    listed = {each.key for each in plan.items}
    ticked = Choices({each.key for each in plan.items if each.is_choice})
    items = restoring.restore(backup, name, ticked, trying=True).items
    return [each for each in items if each.kind == "player" and each.key not in listed]


def _review(request: HttpRequest, backup: Backup, name: str, fields: dict[str, str]) -> HttpResponse:
    """The preview is of a restore that undoes nothing, with a tick for each thing that could be undone."""
    posted, accounts = request.POST, list(User.objects.order_by("username"))
    owner = next((each for each in accounts if str(each.pk) == posted.get("owner")), None)
    ticked, outcome = set(posted.getlist("replace")), None
    with transaction.atomic():
        restoring.hold_writers()
        plan = restoring.restore(backup, name, Choices(), trying=True)
        if posted.get("seen") == _mark(plan):
            if "replace_all" in posted:
                ticked = {each.key for each in plan.items if each.is_choice}
            outcome = restoring.restore(backup, name, Choices(ticked, owner))
    if outcome:
        with backups.at_no_risk():
            backups.of_an_archive(outcome.written)
        groups = list(grouped(outcome.items))
        return rendering.render(request, "restore/done.html", _TITLE, groups=groups, kept=outcome.saved)
    strangers = [each.name for each in plan.items if each.kind == "account"]
    if "seen" not in posted:
        ticked = {each.key for each in plan.items if restoring.usual_choices(backup).takes(each.key)}
        owner = next((each for each in accounts if each == request.user and len(strangers) == 1), None)
    return rendering.render(
        request,
        "restore/preview.html",
        _TITLE,
        409 if "seen" in posted else 200,
        name=name,
        made=backup.made,
        fields=fields | {"seen": _mark(plan)},
        is_stale="seen" in posted,
        choices=[each for each in plan.items if each.is_choice],
        ticked=ticked,
        newcomers=_only_with_ticks(backup, name, plan),
        kinds=KINDS,
        groups=list(grouped(each for each in plan.items if not each.is_choice and each.kind != "account")),
        has_news=any(each.fate != "same" for each in plan.items),
        strangers=strangers,
        accounts=accounts,
        owner=owner,
    )
