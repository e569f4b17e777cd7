"""Changing a rulebook on a page: choose where to start, change it, see what that does, and save.

The draft travels in the form, so nothing is stored before it is saved.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from django.http import HttpResponse, QueryDict

from judgedesk._clubs.rulebook import book_of, starting_from
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import RefusedError
from judgedesk._core.rulebook import Rulebook
from judgedesk._desk.clubs import rescoring
from judgedesk._desk.clubs.forms import Form, digest
from judgedesk._desk.clubs.rulebook_form.fields import Fields
from judgedesk._desk.clubs.rulebook_form.whole import FiguresForm, SeasonPart, TomlForm, as_stored
from judgedesk._desk.clubs.visit import ClubVisit


class Start(NamedTuple):
    """A rulebook to start from."""

    title: Text
    toml: str
    source: Text = ""
    assumed: Text = ""


class Editor:
    """What a club's rules and a season's have in common."""

    template: str
    if_empty: Text
    """What an empty text means."""
    may_have_none = False
    """Whether an empty text is no rulebook at all. If not, it is the game's usual one."""

    def __init__(self, visit: ClubVisit, stored: str, title: Text, back: str) -> None:
        self.visit, self.game, self.stored, self.title, self.back = (
            visit,
            visit.club.spec,
            stored,
            title,
            back,
        )

    def basis(self) -> str:
        return digest(self.stored)

    def is_stored(self, toml: str, scope: dict[str, Any]) -> bool:
        """Then nothing can be overwritten, as when a form is sent twice."""
        return toml == self.stored

    def first_draft(self) -> str:
        return self.stored

    def starts(self) -> dict[str, Start]:
        return {
            each.name: Start(each.title, starting_from(each.name), each.source, each.assumed)
            for each in self.game.presets()
        }

    def started(self, toml: str) -> str:
        """With whatever must outlast a change of rulebook."""
        return toml

    def to_store(self, toml: str) -> str:
        return toml

    def more_fields(self, form: Fields, book: Rulebook) -> SeasonPart | None:
        return None

    def scope(self, sent: QueryDict | None) -> Form:
        """The choice of what the rules apply to."""
        raise NotImplementedError

    def preview(self, toml: str, scope: dict[str, Any]) -> dict[str, Any]:
        """For the template."""
        raise NotImplementedError

    def save(self, toml: str, scope: dict[str, Any]) -> HttpResponse:
        raise NotImplementedError

    def outline(self, toml: str) -> list[Text]:
        """What a game pays, and how a season is ranked."""
        book = book_of(self.game, toml)
        used = [each.terms for each in book.clauses.values() if not each.terms.get("withdrawn")]
        season = book.season.outline() if book.season else []
        return [self.game.schema.layout.outline(book.settings, used), *season]

    def page(self) -> HttpResponse:
        request = self.visit.request
        if request.method == "POST":
            return self._posted(request.POST)
        if "presets" in request.GET:
            return self.visit.render("clubs/presets.html", Msg("Choose the rules to start from"), editor=self)
        if start := self.starts().get(request.GET.get("start", "")):
            scope = self.scope(QueryDict())
            scope.is_valid()
            return self._previewed(self.started(start.toml), self.scope(None), scope.cleaned_data)
        return self._shown(
            self._form(self.first_draft(), None, is_text="toml" in request.GET), self.scope(None)
        )

    def _form(
        self, draft: str, sent: QueryDict | None, *, is_text: bool, opened: str = ""
    ) -> FiguresForm | TomlForm:
        try:
            if not is_text:
                return FiguresForm(self.game, draft, sent, self.more_fields, opened)
        except RefusedError:
            pass  # a rulebook that cannot be read can be mended only as text
        return TomlForm(self.game, draft, sent, self.if_empty)

    def _posted(self, sent: QueryDict) -> HttpResponse:
        wants_saving = sent.get("do") == "save"
        is_text = "figures" not in sent and ("toml" in sent or wants_saving)
        form = self._form(as_stored(sent.get("toml", self.first_draft())), sent, is_text=is_text)
        scope = self.scope(sent)
        if not all([form.is_valid(), scope.is_valid()]):
            return self._shown(form, scope, 422, previewed="")
        text, applies = self.to_store(form.text), scope.cleaned_data
        if not self.is_stored(text, applies) and sent.get("basis", self.basis()) != self.basis():
            return self._previewed(text, scope, applies, form, is_stale=True)
        # Only what the preview showed is saved, so a change made below it is previewed first.
        if wants_saving and sent.get("previewed", seen := digest(text, applies)) == seen:
            with form.catching():
                return self.save(text, applies)
            return self._shown(form, scope, 409)
        return self._previewed(text, scope, applies, form, is_unseen=wants_saving)

    def _previewed(
        self,
        text: str,
        scope: Form,
        applies: dict[str, Any],
        sent_form: FiguresForm | TomlForm | None = None,
        *,
        is_stale: bool = False,
        is_unseen: bool = False,
    ) -> HttpResponse:
        text, sent = self.to_store(text), self.visit.request.POST
        view = sent.get("view", "text" if isinstance(sent_form, TomlForm) else "")
        opened: Sequence[str] = sent_form.touched() if isinstance(sent_form, FiguresForm) else ()
        is_none = self.may_have_none and not text
        section, _, clause = sent.get("open", "").partition(" ")
        return self._shown(
            self._form(text, None, is_text=view == "text" or is_none, opened=clause),
            scope,
            409 if is_stale else 200,
            basis=self.basis(),
            previewed=digest(text, applies),
            opened=[*opened, section],
            opened_row=clause,
            is_stale=is_stale,
            is_unseen=is_unseen,
            is_none=is_none and view != "text",
            draft=text,
            changes=[] if is_none else rescoring.rule_changes(self.game, self._readable(), text),
            doubts=book_of(self.game, text).warnings,
            **self.preview(text, applies),
        )

    def _readable(self) -> str:
        """What the changes are measured from."""
        with suppress(RefusedError):
            book_of(self.game, draft := self.first_draft())
            return draft
        return ""

    def _shown(
        self, form: FiguresForm | TomlForm, scope: Form, status: int = 200, **more: Any
    ) -> HttpResponse:
        is_text = isinstance(form, TomlForm)
        usual = {
            "basis": self.visit.request.POST.get("basis", self.basis()),
            "previewed": "",
            "opened": form.touched() if isinstance(form, FiguresForm) else (),
            "opened_row": "",
            "is_none": False,
        }
        return self.visit.render(
            self.template,
            self.title,
            status,
            editor=self,
            form=form,
            scope=scope,
            is_text=is_text,
            **usual | more,
        )
