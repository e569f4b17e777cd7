"""The laptop's request, against mocks on loopback; and two real desks."""

import socket
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support.trials.mirroring import two_desks


@contextmanager
def mock(status, body=b"", **headers):
    """Gives its origin, and the paths that it was asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(self.path)
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.send_response_only(status)
            for each in headers.items():
                self.send_header(*each)
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST  # noqa: N815

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def trouble_with(origin):
    from judgedesk._desk.mirror import links
    from judgedesk._desk.mirror.pushes import Envelope
    from judgedesk._desk.storage.mirror_files import Pasted

    with pytest.raises(links.NotSentError) as error:
        links.post(Pasted("event", origin, "a" * 26, "nonce"), Envelope("1", "e", "s", "", ""), b"push")
    return error.value.trouble


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_no_redirect_is_followed_and_no_proxy_asked(desk, monkeypatch, status):
    with mock(200) as (elsewhere, strayed), mock(status, Location=elsewhere) as (origin, asked):
        monkeypatch.setenv("http_proxy", elsewhere)
        monkeypatch.setenv("no_proxy", "")
        assert (trouble_with(origin), asked, strayed) == ("not_a_desk", ["/mirrors/push/"], [])


@pytest.mark.parametrize(
    ("status", "body", "trouble"),
    [
        (200, b"<h1>Sign in to the Wi-Fi</h1>", "not_a_desk"),
        (200, b'{"outcome":"renewed","version":"1","slug":"../x"}', "not_a_desk"),
        (200, b'{"outcome":"renewed","version":"1","revision":"a\\r\\nX: y"}', "not_a_desk"),
        (200, b" " * 5000 + b'{"outcome":"renewed","version":"1"}', "not_a_desk"),
        (404, b"", "not_a_desk"),
        (413, b"", "too_large"),
        (502, b"", "unavailable"),
    ],
    ids=range(7),
)
def test_a_strange_answer_is_named(desk, status, body, trouble):
    with mock(status, body) as (origin, _):
        assert trouble_with(origin) == trouble


def test_a_silent_host_is_given_up_on(desk, monkeypatch):
    from judgedesk._desk.mirror import links

    monkeypatch.setattr(links, "SILENT_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert trouble_with(f"http://127.0.0.1:{silent.getsockname()[1]}") == "offline"


def test_of_two_desks_on_one_folder_one_sends_and_the_other_takes_over(mirrored, monkeypatch):
    from judgedesk._desk.mirror import sending
    from tests.support.events.table import Swiss

    def after_a_while():
        deadline = time.monotonic() + 20
        while not senders and time.monotonic() < deadline:
            time.sleep(0.01)
        time.sleep(0.2)
        return [senders.pop().is_set() for _ in list(senders)]

    senders = []
    mirrored(Swiss(2))
    monkeypatch.setattr(sending, "_GLANCE", 0.01)
    monkeypatch.setattr(sending, "_keep_sending", lambda _link, stopping: senders.append(stopping))
    first, second = sending.in_the_background(), sending.in_the_background()
    first.__enter__()
    assert after_a_while() == [False]
    with second:
        time.sleep(0.2)
        assert senders == []
        first.__exit__(None, None, None)
        assert after_a_while() == [False]


def test_the_mirror_catches_up_after_a_cut_and_a_kill_on_each_side(tmp_path):
    with two_desks(tmp_path, players=10, rounds=5, played=0) as desks:
        desks.play_through_troubles()
        compared, differing = desks.compare()
        assert (compared > 30, differing) == (True, [])
