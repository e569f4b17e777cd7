"""Someone with a browser of their own, who knows the desk only by what its pages say."""

from decimal import Decimal

from playwright.sync_api import expect

LAPTOP = {"width": 1280, "height": 720}
PHONE = {"width": 360, "height": 740}


class Person:
    def __init__(self, browser, url, screen, **options):
        self.context = browser.new_context(base_url=url, viewport=screen, **{"locale": "en", **options})
        self.page = self.context.new_page()
        self.main = self.page.get_by_role("main")
        self.troubles = []
        """Script errors, breaches of the CSP, server errors and requests to other hosts."""
        self.page.on("pageerror", lambda error: self.troubles.append(str(error)))
        self.page.on("console", self._logged)
        self.page.on("request", lambda sent: sent.url.startswith(url) or self.troubles.append(sent.url))

    def _logged(self, message):
        # A refused form is answered with a 4xx, which the browser logs as well.
        is_refusal = "status of 4" in message.text and "/static/" not in message.location["url"]
        if message.type == "error" and not is_refusal and "Cross-Origin-Opener-Policy" not in message.text:
            self.troubles.append(message.text)

    def control(self, name, within=None):
        scope = within or self.main
        link, button = (scope.get_by_role(role, name=name, exact=True) for role in ("link", "button"))
        return link.or_(button).first

    def press(self, *names, within=None):
        """Links or buttons, one after another, each of which opens a page."""
        for name in names:
            with self.page.expect_navigation():
                self.control(name, within).click()

    def begin(self, name):
        """From the first page's menu of new things."""
        self.page.goto("/")
        self.main.locator("#new > summary").click()
        self.press(name)

    def tab(self, name):
        tabs = self.page.get_by_role("navigation", name="The event")
        if not self.control(name, tabs).is_visible():
            tabs.locator("summary").click()
        self.press(name, within=tabs)

    def choose(self, menu, name, within=None):
        """A link or button that drops from a menu."""
        (within or self.main).get_by_title(menu, exact=True).first.click()
        self.press(name, within=within)

    def look_up(self, player):
        """From the standings to a player's page."""
        self.control(player, self.main.locator(".league")).click()
        self.press("Points, line by line")

    def field(self, label):
        return self.main.get_by_label(label, exact=True)

    def fill(self, values):
        for label, value in values.items():
            field = self.field(label)
            for folded in self.main.locator(
                ".fold:not([open])", has=self.page.get_by_label(label, exact=True)
            ).all():
                folded.locator("summary").click()
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=str(value))
            else:
                field.fill(str(value))

    def send(self, values, button):
        self.fill(values)
        self.press(button)

    def sees(self, text):
        expect(self.main).to_contain_text(text)

    def row(self, text, role="listitem"):
        return self.main.get_by_role(role).filter(has=self.page.get_by_text(text, exact=True))

    def card(self, heading):
        return self.main.locator("section", has=self.page.get_by_role("heading", name=heading, exact=True))

    def pairs(self):
        """The matches of the round that the Desk shows, without its byes."""
        tiles = self.main.locator(".table-tile").all()
        seated = (tuple(tile.locator(".side > span").all_inner_texts()) for tile in tiles)
        return [names for names in seated if len(names) == 2]

    def cells(self, within=None):
        """Of the first table, without its headings or the copy of the reader's own row."""
        rows = (within or self.main).get_by_role("table").first.locator("tr:not(#pinned)")
        return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.innerText))")[1:]

    def standings(self):
        """Each player's rank, points, and the next column: Σ in mafia, victory points in the Swiss."""
        self.tab("Standings")
        rows = [row for row in self.cells() if len(row) > 1]  # one cell names a stage, such as the final
        return {name: (int(rank), Decimal(a), Decimal(b)) for rank, name, a, b, *_ in rows}
