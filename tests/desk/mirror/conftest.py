import pytest
from django.conf import settings

from tests.support.desk.mirrors import Mirrored
from tests.support.events.formats import quick_draws  # noqa: F401


@pytest.fixture
def mirrored(desk, tmp_path, monkeypatch):
    """Stores an event for the desk's owner, and pastes a new mirror's link at it."""
    from judgedesk._desk.storage import creating

    monkeypatch.setattr(settings, "DATA", tmp_path)
    owners = []

    def made(running, logs=()):
        owner, browser = desk.organiser()
        owners.append(owner)
        type(owner).objects.filter(pk=owner.pk).update(is_superuser=True)
        both = Mirrored(desk, creating.create(running.event, running.log, owner, logs=logs))
        both.owner, both.page = browser, f"/e/{both.stored.slug}/"
        return both

    yield made
    for each in owners:  # other tests want a desk with no owner
        type(each).objects.filter(pk=each.pk).update(is_superuser=False)
