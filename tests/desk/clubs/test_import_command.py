"""judgedesk import --club"""

from tests.support.clubs.archives import TEN
from tests.support.clubs.reviews import FOREIGN_LAYOUT, dealt, foreign
from tests.support.desks import new_desk
from tests.support.slips import sheet


def test_an_archive_comes_in_from_the_command_line(tmp_path):
    def written(name, data):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    bad = [dealt(TEN, turn=at, date="05.09.2026", don={"role": "mafia"}) for at in (1, 2, 3)]
    first = written("first.csv", sheet(dealt(TEN, turn=5, date="05.09.2026"), *bad))
    right = written("right.csv", sheet(dealt(TEN, "black", turn=5, date="05.09.2026")))
    odd, layout = written("2026-09-12.csv", foreign()), written("layout.toml", FOREIGN_LAYOUT.encode())
    with new_desk(tmp_path / "desk") as desk:
        refused = desk.run("import", first, "--club", "owls", "--new", "mafia")
        assert (refused.returncode, refused.stdout, refused.stderr.count("A game needs")) == (2, "", 1)
        assert "2 more like this" in refused.stderr

        made = desk.run("import", first, "--club", "owls", "--new", "mafia", "--skip-invalid")
        assert made.stdout.startswith("1 new game · 1 event"), made.stderr

        tried = desk.run("import", right, "--club", "owls", "--dry-run")
        assert "Red won → Black won" in tried.stderr
        taken = desk.run("import", right, odd, "--club", "owls", "--replace", "--layout", layout)
        assert taken.stdout.startswith(
            "3 new games · 2 events · 1 game in the club already · 1 game replaced"
        )


def test_the_flags_of_an_event_and_of_a_club_do_not_mix(tmp_path):
    with new_desk(tmp_path) as desk:
        mixed = desk.run("import", "games.csv", "--club", "owls", "--set", "win=1")
        assert (mixed.returncode, list(tmp_path.iterdir())) == (2, [])
        assert "--set cannot be used with --club" in mixed.stderr
