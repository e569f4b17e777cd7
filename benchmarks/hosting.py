"""A federation's server, from the files in `deploy`: `python benchmarks/hosting.py [EVENTS]`."""

import asyncio
import sys

import psycopg
from load import heading, peak_megabytes, row, share_of_a_core
from measure import timed, verdict

from judgedesk._desk.server.running import allow_many_connections
from tests.support.trials.crashes import Judge, check_history, write_throughout
from tests.support.trials.crowd import Crowd, percentile
from tests.support.trials.hosting import host
from tests.support.trials.phone import Phone
from tests.support.trials.programs import own_postgres
from tests.support.trials.stage import stage


async def idle_requests(hosted, event, judge):
    """Seconds for one request of each kind."""
    async with Phone(hosted.url, hosted.tls) as phone, Phone(hosted.url, hosted.tls) as owner:
        await owner.ask(event.owner)
        await judge.prepare(phone)
        replies = {
            "The list of events": await phone.ask("/"),
            "The list of events, by the API": await phone.ask("/api/v1/events"),
            "A write": await judge.send(phone),
            "The standings after a write": await phone.ask(event.page),
        }
        held = (await owner.ask(event.page)).headers["etag"]
        replies["A signed-in poll that finds nothing new"] = await owner.ask(event.page, if_none_match=held)
    assert [each.status for each in replies.values()] == [200, 200, 200, 200, 304]
    return {name: reply.seconds for name, reply in replies.items()}


def idle_costs(*servers):
    """Medians in milliseconds. The servers take turns, so that a busy moment falls on each alike."""
    asking = [(hosted, event, Judge(event, 1)) for hosted, event in servers]
    turns = [[asyncio.run(idle_requests(*each)) for each in asking] for _ in range(21)]
    return [
        {name: 1000 * percentile([each[name] for each in times], 0.5) for name in times[0]}
        for times in zip(*turns, strict=True)
    ]


def started(hosted, archive):
    event = stage(hosted.desk, archive=archive)
    for port in hosted.ports:
        hosted.start_desk(port)
    hosted.start_nginx()
    return event


def under_load(hosted, event):
    def gather(rounds, **more):
        return asyncio.run(Crowd(hosted.url, event, tls=hosted.tls).gather(1000, rounds, **more))

    heading("MB", "% of a core")
    desk = hosted.processes[hosted.in_charge(event)].pid
    with share_of_a_core(desk) as core:
        steady = gather(event.open_rounds[:2])
    row("1,000 spectators", steady, peak_megabytes(desk), *core)
    losing = gather(event.open_rounds[2:5], meanwhile=[lambda _: hosted.lose_the_desk(event, 5)])
    row("and their desk is killed, started and stopped", losing)
    hosted.start_desk(next(port for port, each in hosted.processes.items() if each.poll() is not None))
    judges = [Judge(event, table + 1, number=2) for table in range(10)]
    write_throughout(hosted.url, judges, lambda: hosted.lose_the_desk(event, 2), hosted.tls)
    check_history(hosted.url, event, judges, hosted.tls)
    written = sum(len(judge.acknowledged) for judge in judges)
    print(f"\nTen judges wrote without a pause through the same again: {written} writes, each there once.")
    return steady.errors.total() + losing.errors.total()


def main(postgres, events):
    with host(postgres.new_database()) as hosted:
        event = started(hosted, events)
        with host(postgres.new_database()) as small:
            few, many = idle_costs((small, started(small, 0)), (hosted, event))
        print(f"| idle, ms | 2 events | {events + 2:,} events |\n|---|--:|--:|")
        for name in few:
            print(f"| {name} | {few[name]:.1f} | {many[name]:.1f} |")
        with psycopg.connect(hosted.desk.database) as database:
            size = database.execute("SELECT pg_database_size(current_database())").fetchone()[0]
        backup = hosted.folder / "backup.json"
        seconds = timed(lambda: hosted.desk.run("backup", "--output", backup).check_returncode())
        print(f"\nThe database takes {size / 2**20:.0f} MB.", end=" ")
        print(f"Its backup takes {backup.stat().st_size / 2**20:.0f} MB and {seconds:.0f} s.\n")
        errors = under_load(hosted, event)
    print("\n| measure | ours | target | |\n|---|--:|---|---|")
    met = [
        verdict(f"{name}: with the events stored ÷ without", many[name] / few[name], most=1.5)
        for name in ("A write", "The standings after a write")
    ]
    return verdict("Errors", errors, most=0) and all(met)


if __name__ == "__main__":
    allow_many_connections()
    with own_postgres() as server:
        sys.exit(not main(server, int(sys.argv[1]) if sys.argv[1:] else 1000))
