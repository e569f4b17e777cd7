"""Someone who uses a served desk over HTTP."""

import json
import re
import urllib.error
import urllib.parse
import urllib.request

from judgedesk._core.json_file import dumps
from judgedesk._games import event_file

PASSWORD = "a long pass phrase"


class Visitor:
    def __init__(self, url, token=""):
        self.url, self.token = url, token
        self._cookies = urllib.request.HTTPCookieProcessor()
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), self._cookies)

    def send(self, path, body=None, headers=()):
        """The status and the body."""
        request = urllib.request.Request(self.url + path, body, dict(headers))
        try:
            with self._opener.open(request, timeout=120) as answer:
                return answer.status, answer.read()
        except urllib.error.HTTPError as error:
            with error:
                return error.code, error.read()

    def get(self, path):
        status, body = self.send(
            path, headers={"Authorization": f"Bearer {self.token}"} if self.token else {}
        )
        assert status == 200, (path, status, body[:300])
        return body

    def submit(self, path, **fields):
        self.get(path)
        token = next(each.value for each in self._cookies.cookiejar if each.name == "judgedesk_csrf")
        return self.send(path, urllib.parse.urlencode(fields | {"csrfmiddlewaretoken": token}).encode())

    def call(self, slug, action, key="", **body):
        headers = {"Authorization": f"Bearer {self.token}", "Idempotency-Key": key}
        status, answer = self.send(f"/api/v1/events/{slug}/{action}", json.dumps(body).encode(), headers)
        return status, json.loads(answer)

    def staff_tokens(self, slug):
        return list(dict.fromkeys(re.findall(r"/join/(\w+)/", self.get(f"/e/{slug}/desk/staff/").decode())))


def owner_of(served):
    """Takes the link that a new desk prints."""
    owner = Visitor(served.url)
    path = served.entry.removeprefix(served.url)
    owner.submit(path, username="owner", password1=PASSWORD, password2=PASSWORD)
    return owner


def bring(desk, slug, running):
    """Puts an event that was run in memory on a desk."""
    path = desk.folder.with_name(f"{slug}.json")
    path.write_bytes(dumps(event_file.event_file(running.event, running.log)))
    ran = desk.run("import", path, "--event", slug)
    assert ran.returncode == 0, ran.stderr
