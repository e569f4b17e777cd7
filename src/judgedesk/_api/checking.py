"""A check's report."""

from collections.abc import Iterable

from judgedesk._api.events import imported
from judgedesk._api.outcome import Result
from judgedesk._api.sources import RulebookName, Settings
from judgedesk._core.i18n import Joined, Msg, language
from judgedesk._core.text import harmless
from judgedesk._events.audit.finding import Finding
from judgedesk._games.registry import GAMES
from judgedesk._reports.report import Column, Report, Table, flat_rows

VERDICTS = {"ok": Msg("sound"), "note": Msg("note", context="verdict"), "fault": Msg("FAULT")}


class Checked(Result):
    def __init__(self, findings: Iterable[Finding]) -> None:
        super().__init__((), language())
        self.findings = list(findings)
        self.faults = sum(each.verdict == "fault" for each in self.findings)
        self.title = (
            Msg("{count} fault found", "{count} faults found", count=self.faults)
            if self.faults
            else Msg("No fault was found")
        )

    def _report(self) -> Report:
        records = [
            {
                "event": each.event or None,
                "round": each.round,
                "code": each.code,
                "verdict": each.verdict,
                "message": harmless(str(Joined(": ", each.about, each.said))),
            }
            for each in self.findings
        ]
        columns = [Column(heading, is_text=True) for heading in (Msg("Checked"), Msg("Verdict"), "")]
        rows = [
            [Joined(": ", each.event, each.about), VERDICTS[each.verdict], each.said]
            for each in self.findings
        ]
        return Report(
            self.title,
            data=lambda: self._with_warnings({"sound": not self.faults, "findings": records}),
            flat=lambda: flat_rows(records, ("event", "round", "code", "verdict", "message")),
            tables=[Table("", columns, rows)],
        )


def check_file(data: bytes, name: str, rulebook: RulebookName, settings: Settings) -> Checked:
    """An event's export, or any other file that `import` takes."""
    content = imported(data, name, "", rulebook=rulebook, settings=settings).content
    return Checked(GAMES[content.event.game].events.findings(content.event, content.history))
