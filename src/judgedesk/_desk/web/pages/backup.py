"""Downloading the whole desk."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from judgedesk._desk.backup import backups
from judgedesk._desk.web import queues, responses


@queues.a_report
@require_safe
def whole_desk(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    return responses.attachment(backups.contents(), f"judgedesk-{backups.stamp()}.json")
