"""Mirrors: what spectators see at each end, and both ends in the tests' one desk."""

import re
import secrets

_VOLATILE = re.compile(
    r'data-(live|now)="[^"]*"|<p class="soft" id="renewed">.*?</p>|"basis": ?"[^"]*"', re.DOTALL
)
LINK = re.compile(r"https?://[^/]+/mirrors/#\w+")


def public_paths(event):
    """From the API's event."""
    pages = ["", "rounds/", "players/", "rules/", "projector/", "fairness/", "report/", "embed/"]
    calls = ["", "/standings"]
    for each in event["rounds"]:
        pages += [f"?round={each['round']}", f"rounds/{each['round']}/"]
        pages += (f"rounds/{each['round']}/{table['table']}/" for table in each["tables"])
    pages += (f"players/{each['id']}/" for each in event["players"])
    return [*(f"/e/{{}}/{each}" for each in pages), *(f"/api/v1/events/{{}}{each}" for each in calls)]


def comparable(text, *slugs):
    for slug in sorted(slugs, key=len, reverse=True):
        text = re.sub(rf'(?<=[/"]){slug}(?=[/"])', "SLUG", text)
    return " ".join(_VOLATILE.sub("", text).split())


class Mirrored:
    """`stored` is the laptop's event. Pushes go through the host's own route, and are kept in `sent`."""

    def __init__(self, desk, stored):
        self._desk, self.stored, self.sent = desk, stored, []
        self.user, self.host = desk.organiser()
        self.link = self.link_in(self.host.post("/mirrors/", {"name": "Cup", "key": secrets.token_hex(8)}))
        self.sender = self.paste()

    @staticmethod
    def link_in(page):
        return LINK.search(page.text)[0]

    @property
    def row(self):
        return self.user.mirror_set.get()

    def change(self, change):
        return self.host.post(f"/mirrors/{self.row.uid}/{change}/")

    def paste(self, stored=None, link=""):
        from judgedesk._desk.mirror import links
        from judgedesk._desk.storage import mirror_files

        uid = (stored or self.stored).uid
        mirror_files.paste(mirror_files.Pasted(uid, *links.read(link or self.link), secrets.token_hex()))
        return self.started(stored)

    def started(self, stored=None):
        from judgedesk._desk.mirror import sending
        from judgedesk._desk.storage import mirror_files

        return sending.Sender(mirror_files.pasted((stored or self.stored).uid), self._post)

    def _post(self, link, envelope, body):
        self.sent.append((envelope, body))
        return self.deliver(envelope, body, link.token)

    def deliver(self, envelope, body, token=None):
        import msgspec

        from judgedesk._desk.mirror.pushes import Receipt

        token = self.link.partition("#")[2] if token is None else token
        headers = envelope.headers() | {"Authorization": f"Bearer {token}"}
        answer = self._desk.client().post("/mirrors/push/", body, "application/octet-stream", headers=headers)
        return msgspec.json.decode(answer.content, type=Receipt)

    def renew(self):
        self.sender.turn()
        assert self.sender.status.trouble == ""
        return self

    @property
    def url(self):
        return f"/e/{self.row.event.slug}/"

    def assert_equal(self):
        browser, slugs = self._desk.client(), (self.stored.slug, self.row.event.slug)
        for path in public_paths(browser.get(f"/api/v1/events/{slugs[0]}").json()):
            ours, theirs = (browser.get(path.format(slug)) for slug in slugs)
            assert ours.status_code == theirs.status_code < 500, path
            if ours.status_code == 404:  # another game's page
                continue
            assert comparable(theirs.text, *slugs).split("<") == comparable(ours.text, *slugs).split("<"), (
                path
            )
