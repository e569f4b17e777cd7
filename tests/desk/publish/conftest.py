import itertools

import pytest

from tests.support.events.formats import quick_draws  # noqa: F401
from tests.support.trials.published import files_in


@pytest.fixture
def published(desk, tmp_path):
    """Gives the files of a stored event or club, by their names."""
    from judgedesk._desk.clubs.models import Club
    from judgedesk._desk.publish import folder, subjects

    numbers = itertools.count()

    def made(stored, into=None):
        into = into or tmp_path / f"site-{next(numbers)}"
        stored.refresh_from_db()
        folder.publish((subjects.of_club if isinstance(stored, Club) else subjects.of_event)(stored), into)
        return files_in(into)

    return made


@pytest.fixture
def stored(desk):
    from judgedesk._desk.storage import creating

    return lambda running, **more: creating.create(running.event, running.log, None, **more)
