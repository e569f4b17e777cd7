"""Opening the demo from a real desk, with no terminal."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.request import split_domain_port
from django.views.decorators.http import require_http_methods

from judgedesk._core.i18n import Msg
from judgedesk._desk.web import demo_process, laptop, rendering


def is_offered(request: HttpRequest) -> bool:
    """A hosted desk's visitors could not reach another port of it."""
    return bool(laptop.here and request.user.is_superuser)


@require_http_methods(["GET", "HEAD", "POST"])
def try_demo(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    if not is_offered(request):
        raise Http404
    if request.method == "POST":
        demo_process.start("0.0.0.0" if settings.LISTENS_ON_LAN else request.META["SERVER_NAME"])
        return HttpResponseRedirect(request.path)
    demo = demo_process.running()
    title = Msg("Setting up the demo…") if demo else Msg("Demo")
    response = rendering.render(request, "demo/starting.html", title, has_failed=not demo)
    if demo:  # not a redirect, since the policy lets no form lead to another port
        host = split_domain_port(request.get_host())[0]
        response["Refresh"] = f"0; url=http://{host}:{demo.entry}" if demo.entry else "1"
    return response
