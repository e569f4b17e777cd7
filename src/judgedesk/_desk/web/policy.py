"""The content security policy: nothing inline, and nothing from elsewhere."""

from django.conf import settings
from django.http import HttpResponse

_POLICY = {
    "default-src": "'self'",
    "img-src": "'self' data:",
    "object-src": "'none'",
    "base-uri": "'none'",
    "form-action": "'self'",
    "frame-ancestors": "'none'",
}


def set_policy(response: HttpResponse) -> None:
    """A view's own directives are laid over ours, as in `frame-ancestors *` on a page made for embedding."""
    asked = response.headers.get("Content-Security-Policy", "").split(";")
    own = dict(each.strip().partition(" ")[::2] for each in asked if each.strip())
    response.headers["Content-Security-Policy"] = "; ".join(map(" ".join, (_POLICY | own).items()))
    # Also on a refusal that never passed through Django's middleware.
    response.headers.setdefault("Referrer-Policy", settings.SECURE_REFERRER_POLICY or "")
    response.headers.setdefault("X-Content-Type-Options", "nosniff")
    if "frame-ancestors" in own:
        del response.headers["X-Frame-Options"]
