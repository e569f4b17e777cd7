"""Downloading the whole desk."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from judgedesk._desk import backups


@require_safe
def whole_desk(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    response = HttpResponse(backups.contents(), "application/json")
    name = f"judgedesk-{backups.stamp()}.json"
    response.headers["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
