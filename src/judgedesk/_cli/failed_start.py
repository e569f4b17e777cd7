"""Telling of a failed start where there may be no terminal.

The page is served for a moment, and not saved: the trouble may be a full disk.
"""

import html
import threading
import traceback
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from judgedesk._core.i18n import Joined, Msg, Text, language
from judgedesk._core.problems import RefusedError

_WAIT_SECONDS = 60
_OF_THE_DATA = ("damaged_database", "bad_storage")
_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<style>
body {{ font: 1.1rem/1.5 system-ui, sans-serif; max-width: 40rem; margin: 3rem auto; padding: 0 1rem }}
h1 {{ font-size: 1.5rem; line-height: 1.2 }}
p, pre {{ white-space: pre-wrap; overflow-wrap: anywhere }}
pre {{ font-size: .8rem }}
</style>
<h1>{title}</h1>
{paragraphs}
<pre>{details}</pre>
"""


@contextmanager
def failures_in_the_browser() -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        said: list[Text] = [Joined("\n", each.place, each.message()) for each in error.faults]
        if error.faults[0].code in _OF_THE_DATA:
            said.append(
                Msg(
                    "To recover damaged data without a terminal: rename that folder, and start judgedesk "
                    "again. Under “Manage the desk”, restore each event's newest file from the old folder's "
                    "“backups”. Then enter the results that came after it."
                )
            )
        _show(said)
        raise
    except Exception:
        advice = Msg("Install judgedesk again, which keeps your data. If that fails, report the text below.")
        _show([advice], traceback.format_exc())
        raise


def _show(said: list[Text], details: str = "") -> None:
    page = _PAGE.format(
        language=language(),
        title=html.escape(str(Msg("judgedesk could not start"))),
        paragraphs="".join(f"<p>{html.escape(str(each))}</p>" for each in said),
        details=html.escape(details),
    )
    is_read = threading.Event()

    class Answer(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response_only(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(page.encode("utf-8", "replace"))
            is_read.set()

    with ThreadingTCPServer(("127.0.0.1", 0), Answer) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        if webbrowser.open(f"http://127.0.0.1:{server.server_address[1]}/"):
            is_read.wait(_WAIT_SECONDS)
        server.shutdown()
