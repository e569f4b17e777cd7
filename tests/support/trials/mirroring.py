"""A laptop and a hosted desk as processes on loopback, with a line between them that can be cut."""

import asyncio
import json
import socket
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from urllib.parse import urlsplit

from tests.support.desk.mirrors import LINK, comparable, public_paths
from tests.support.desks import Desk
from tests.support.trials.phone import Phone
from tests.support.trials.stage import stage
from tests.support.trials.visitor import Visitor, owner_of


class Line:
    """It keeps its address while the host's port changes. While it is cut, it hangs up at once."""

    def __init__(self, listener):
        self._listener, self.port, self.is_cut, self.pushes = listener, 0, False, []
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._carry, args=self._listener.accept()[:1], daemon=True).start()

    def _carry(self, near):
        with near, suppress(OSError):
            if not self.is_cut:
                with socket.create_connection(("127.0.0.1", self.port)) as far:
                    threading.Thread(target=_pour, args=(far, near), daemon=True).start()
                    if (sent := _pour(near, far)).startswith(b"POST /mirrors/push/"):
                        self.pushes.append(len(sent))


def _pour(source, sink):
    poured = b""
    with suppress(OSError):
        while chunk := source.recv(65536):
            sink.sendall(chunk)
            poured += chunk
    with suppress(OSError):
        sink.shutdown(socket.SHUT_WR)
    return poured


def waited_for(condition):
    """Gives the seconds that it took."""
    began = time.monotonic()
    while not condition():
        assert time.monotonic() - began < 120, "it never came about"
        time.sleep(0.1)
    return time.monotonic() - began


class TwoDesks:
    def __init__(self, stack, folder, workers, **size):
        self._stack, self._workers = stack, workers
        self._laptop, self._host = Desk(folder / "laptop", ""), Desk(folder / "host", "")
        self.event = stage(self._laptop, **size)
        self.line = Line(stack.enter_context(socket.create_server(("127.0.0.1", 0))))
        self._start_host()
        self._start_laptop()
        maker = owner_of(
            self.host._replace(url=self.line.url, entry=self.line.url + urlsplit(self.host.entry).path)
        )
        self._link = LINK.search(maker.submit("/mirrors/", name="Cup")[1].decode())[0]
        closing = Visitor(self.laptop.url, self.event.organiser).call(
            self.event.slug, "edit_event", name="Cup"
        )
        assert closing[0] == 200  # of the sign-up, which only the laptop offers
        self._owner = Visitor(self.laptop.url)
        self._owner.get(self.event.owner)
        self._page = f"{self.event.page}desk/mirror/"

    def _start_host(self):
        self.host = self._stack.enter_context(self._host.serving())
        self.line.port = urlsplit(self.host.url).port

    def _start_laptop(self):
        self.laptop = self._stack.enter_context(self._laptop.serving("serve", "--workers", self._workers))

    def paste(self):
        assert self._owner.submit(self._page, link=self._link)[0] == 200
        self._await_words("Up to date")

    def stop(self):
        assert self._owner.submit(self._page, stop="yes")[0] == 200

    def _await_words(self, words):
        waited_for(lambda: words in self._owner.get(self._page).decode())

    def _standings(self):
        return [Visitor(each.url).get(f"{self.event.api}/standings") for each in (self.laptop, self.host)]

    def lag(self):
        return waited_for(lambda: len(set(self._standings())) == 1)

    def play(self, number):
        async def enter():
            async with Phone(self.laptop.url) as phone:
                for table in range(1, len(self.event.judges) + 1):
                    assert (await phone.enter(self.event, number, table)).status == 200

        asyncio.run(enter())

    def play_through_troubles(self):
        """Five rounds. Gives the seconds that the mirror took to catch up, by what had happened."""
        rounds, lags = iter(self.event.open_rounds), {}
        self.paste()
        self.play(next(rounds))
        lags["a round"] = self.lag()

        self.line.is_cut = True
        self.play(next(rounds))
        self.play(next(rounds))
        self._await_words("There is no internet")
        assert len(set(self._standings())) == 2
        self.line.is_cut = False
        lags["the link was cut for two rounds"] = self.lag()

        self.host.process.kill()
        self.play(next(rounds))
        self._start_host()
        lags["the host was killed"] = self.lag()

        self.line.is_cut = True
        self.play(next(rounds))
        self.laptop.process.kill()
        self.laptop.process.wait()
        self.line.is_cut = False
        self._start_laptop()
        self._owner.url = self.laptop.url
        lags["the laptop was killed"] = self.lag()
        return lags

    def compare(self):
        """How many public pages and calls there are, and those that differ."""
        ours, theirs = Visitor(self.laptop.url), Visitor(self.line.url)
        paths = [each.format(self.event.slug) for each in public_paths(json.loads(ours.get(self.event.api)))]
        return len(paths), [
            path
            for path in paths
            if len({comparable(each.get(path).decode()) for each in (ours, theirs)}) > 1
        ]


@contextmanager
def two_desks(folder, workers=1, **size):
    with ExitStack() as stack:
        yield TwoDesks(stack, folder, workers, **size)
