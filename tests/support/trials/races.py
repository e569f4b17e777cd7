"""Four workers and many writers on one event, with backups of every kind being made meanwhile."""

import json
import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from judgedesk._desk.backup import checking
from judgedesk._desk.backup.backup_file import read_backup
from judgedesk._games import event_file
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss.event.rounds import SetPlan
from tests.support.events.table import Swiss
from tests.support.trials.visitor import Visitor, bring, owner_of

WORKERS = 4


def race(desk, *, writers, players, rounds, corrections):
    """Returns counts of what happened. Anything lost, doubled or torn fails an assertion."""
    cup, side = Swiss(players), Swiss(0)
    cup.do(SetPlan(rounds=rounds, override="A trial"))
    for number in range(writers):
        cup.staff(f"Writer {number}", "organiser")
    side.staff("Pacer", "organiser")
    bring(desk, "cup", cup)
    bring(desk, "side", side)
    with desk.serving("serve", "--workers", WORKERS) as served, ThreadPoolExecutor(writers + 4) as pool:
        trial = _Race(desk, served, pool)
        meanwhile = [
            pool.submit(trial.repeat, each) for each in (trial.pace, trial.by_page, trial.by_command)
        ]
        try:
            for number in range(1, rounds + 1):
                trial.round(number, corrections)
            trial.command_done.wait(120)
        finally:
            trial.over.set()
        for each in meanwhile:
            each.result()
        trial.verify(rounds)
    return trial.counts


class _Race:
    def __init__(self, desk, served, pool):
        self.desk, self.pool, self.owner = desk, pool, owner_of(served)
        self.writers = [Visitor(served.url, token) for token in self.owner.staff_tokens("cup")]
        self.pacer = Visitor(served.url, *self.owner.staff_tokens("side"))
        self.over, self.command_done, self.lock = threading.Event(), threading.Event(), threading.Lock()
        self.counts, self.paces = Counter(), count()
        self.entries, self.totals, self.names = {}, {}, set()

    def call(self, writer, action, **body):
        status, answer = writer.call("cup", action, **body)
        assert status in (200, 409, 422), (action, status, answer)
        with self.lock:
            self.counts["requests"] += 1
            self.counts["conflicts"] += status == 409
            if status == 200 and answer["entry"]:
                write = body.get("key") or object()
                assert self.entries.setdefault(answer["entry"], (action, write)) == (action, write)
        return status, answer

    def together(self, work):
        start = threading.Barrier(len(self.writers))

        def at_once(at):
            start.wait(120)
            return work(at, self.writers[at])

        return list(self.pool.map(at_once, range(len(self.writers))))

    def tables(self, writer, number):
        return json.loads(writer.get("/api/v1/events/cup"))["rounds"][number - 1]["tables"]

    def round(self, number, corrections):
        drawn = self.together(lambda at, writer: self.call(writer, "draw_round", round=number, seed=at)[0])
        assert sorted(drawn) == [200] + [422] * (len(drawn) - 1), "a round is made once"
        self.together(lambda _, writer: self.call(writer, "publish_round", round=number))

        once = {"key": f"late {number}", "names": f"Late {number}"}
        resent = self.together(lambda *_: self.call(self.writers[0], "add_entrants", **once))
        assert resent == [(200, resent[0][1])] * len(resent), "one key is one write"
        own = [f"Guest {number}-{at}" for at in range(len(self.writers))]
        self.together(lambda at, writer: self.call(writer, "add_entrants", names=own[at]))
        self.names |= {once["names"], *own}

        tables = [each["table"] for each in self.tables(self.writers[0], number) if not each["settled"]]

        def enter(at, writer):
            order = random.Random(at // 3).sample(tables, len(tables))
            sent = {table: {"score_a": 100 + at, "score_b": 95 + 3 * table % 20} for table in order}
            return [
                (table, list(score.values()))
                for table, score in sent.items()
                if self.call(writer, "enter_result", round=number, table=table, **score)[0] == 200
            ]

        taken = [each for mine in self.together(enter) for each in mine]
        assert sorted(table for table, _ in taken) == tables, "one version of each result is taken"
        self.totals |= {f"{number}-{table}": totals for table, totals in taken}

        self.together(lambda _, writer: [self.add_one(writer, number) for _ in range(corrections)])
        self.totals[f"{number}-1"][0] += corrections * len(self.writers)

    def add_one(self, writer, number):
        """Reads a total and writes it back one higher, which is how updates get lost."""
        while True:
            event = event_file.read_event_file(writer.get("/api/v1/events/cup/export").decode(), "").event
            first, second = event.result(number, 1).score.totals
            sent = {
                "score_a": first + 1,
                "score_b": second,
                "seen": event.seen(number, 1),
                "reason": "One more",
            }
            status, answer = self.call(writer, "enter_result", round=number, table=1, **sent)
            assert status in (200, 409)
            if answer.get("entry"):  # a total that someone else has just written agrees, and is no write
                return

    def repeat(self, work):
        try:
            while not self.over.wait(0.05):
                work()
        except BaseException:
            self.command_done.set()
            raise

    def pace(self):
        """Notes a number in one event and then in the other, so that a torn backup shows."""
        number = str(next(self.paces))
        assert self.call(self.writers[0], "edit_event", name="Cup", venue=number)[0] == 200
        assert self.pacer.call("side", "edit_event", name="Side", venue=number)[0] == 200

    def by_page(self):
        for path in ("/backup/", "/e/cup/desk/export/backup/"):
            self.sound("by the page", self.acknowledged(), self.owner.get(path))

    def by_command(self):
        before, path = self.acknowledged(), self.desk.folder.with_name("whole.json")
        ran = self.desk.run("backup", "--output", path)
        assert ran.returncode == 0, ran.stderr
        self.sound("by command", before, path.read_bytes())
        self.command_done.set()

    def acknowledged(self):
        with self.lock:
            return max(self.entries, default=0)

    def sound(self, how, acknowledged, data):
        backup = read_backup(data, how)
        assert [str(each.said) for each in checking.of_events(backup) if each.verdict != "ok"] == []
        assert (
            max(row["number"] for row in backup.rows("desk.logentry") if row["event_id"] == 1) >= acknowledged
        )
        if backup.whole:
            cup, side = (
                json.loads(row["document"])["info"]["venue"] for row in backup.rows("desk.storedevent")
            )
            assert int(cup or -1) - int(side or -1) in (0, 1), "both events are of one moment"
        with self.lock:
            self.counts[f"backups {how}"] += 1

    def verify(self, rounds):
        content = event_file.read_event_file(self.writers[0].get("/api/v1/events/cup/export").decode(), "")
        event, history = content.event, content.history
        assert {key: list(each.score.totals) for key, each in event.results.items()} == self.totals
        assert self.names == {each.name for each in event.entrants.values() if not each.arrived}
        assert sorted(event.rounds) == list(range(1, rounds + 1))
        written = {number: each.action for number, each in enumerate(history, 1) if each.changes}
        assert {number: action for number, action in written.items() if number >= min(self.entries)} == {
            number: action for number, (action, _) in self.entries.items()
        }
        assert sum(each.set_aside is not None for each in history) == self.counts["conflicts"]
        assert [
            str(each.said)
            for each in GAMES[event.game].events.findings(event, history)
            if each.verdict != "ok"
        ] == []
        for path in (self.desk.folder / "backups").glob("cup-*.json"):
            self.sound("made automatically", int(path.stem.rpartition("-")[2]), path.read_bytes())
        assert self.counts["backups made automatically"] == rounds + 1  # and one of the import
        self.counts["writes"] = len(self.entries)
