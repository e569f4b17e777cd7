"""Schemathesis against a desk of our own on loopback: no 500, and every answer is one that we describe."""

import re
from collections import Counter

import schemathesis
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.trials.old_data import VERSIONS, copy_of, expected_of

_CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
_SLUGS = {"mafia": ["cup", "evening"], "swiss": ["open"]}


def run(desk, *, examples, only="", start=0):
    """The answers by status, and what failed by operation. `only` is a pattern for operations' paths."""
    copy_of(VERSIONS[-1], desk.folder)
    statuses, failures = Counter(), {}
    kept = expected_of(VERSIONS[-1])
    tokens = {slug: others | {"organiser": kept["tokens"][slug]} for slug, others in kept["others"].items()}
    with desk.serving() as served:
        schema = schemathesis.openapi.from_url(f"{served.url}/api/v1/openapi.json")
        schema.config.update(base_url=served.url)
        operations = [each.ok() for each in schema.get_all_operations()]
        # What closes an event comes last, so that the other commands get past its first check.
        operations.sort(key=lambda each: each.path.rpartition("/")[2] in ("announce", "finish", "reopen"))
        for operation in (each for each in operations if re.search(only, each.path)):
            try:
                _try(operation, tokens, statuses, examples, start)
            except (Exception, schemathesis.core.failures.FailureGroup) as error:
                failures[operation.label] = str(getattr(error, "message", error))[:1500]
    ran = desk.run("check")
    if ran.returncode:
        failures["judgedesk check"] = ran.stdout
    return statuses, failures


def _near(body, chance):
    """Random numbers name no round, table or player, and would never get past the first check."""
    if type(body) is int and chance.random() < 0.9:
        return 1 + body % chance.choice([1, 3, 12])
    if isinstance(body, list):
        return [_near(each, chance) for each in body]
    return {key: _near(value, chance) for key, value in body.items()} if isinstance(body, dict) else body


def _try(operation, tokens, statuses, examples, start):
    raw = operation.definition.raw
    slugs = [slug for game in raw.get("tags", _SLUGS) for slug in _SLUGS[game]]
    allowed = raw.get("description", "").rpartition("Roles: ")[2]
    role = next((each for each in ("organiser", "head_judge", "player") if each in allowed), "organiser")
    sound, unsound = (operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @seed(start)
    @settings(max_examples=examples, deadline=None, database=None, phases=[Phase.generate])
    @given(sound | unsound, st.randoms(use_true_random=True))
    def call(case, chance):
        slug = chance.choice(slugs)
        if "slug" in case.path_parameters and chance.random() < 0.95:
            case.path_parameters = _near(dict(case.path_parameters), chance) | {"slug": slug}
        case.body = _near(case.body, chance)
        answer = case.call(headers={"Authorization": f"Bearer {tokens[slug][role]}"})
        statuses[answer.status_code] += 1
        case.validate_response(answer, checks=_CHECKS)

    call()
