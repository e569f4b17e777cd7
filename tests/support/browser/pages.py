"""Parts of pages that several journeys read or fill in."""


def tile(person, label):
    return person.main.locator("dl > div", has=person.page.get_by_text(label, exact=True)).locator("dd")


CITIZENS = ("Owl", "Comet", "Maple", "Fjord", "Latecomer")


class Protocol:
    """The open form, with the roles that this game deals."""

    def __init__(self, judge, citizens=CITIZENS):
        self.judge = judge
        labels = judge.main.get_by_label("Role: ").evaluate_all("all => all.map(each => each.ariaLabel)")
        self.players = [label.removeprefix("Role: ") for label in labels]
        others = [name for name in self.players if name not in citizens]
        self.roles = dict(zip(others, ("sheriff", "don", "mafia", "mafia"), strict=False))
        self.sheriff, self.blacks = others[0], [self.seat(name) for name in others[1:4]]

    def seat(self, name):
        return str(self.players.index(name) + 1)

    def tap(self, *seats):
        for seat in seats:
            self.judge.main.locator(f"[data-seat='{seat}'] .pick").click()

    def mark(self, what, *seats):
        """Takes this mark in hand, unless the page has already offered it."""
        button = self.judge.control(f"Mark: {what}")
        if button.get_attribute("aria-pressed") != "true":
            button.click()
        self.tap(*seats)

    def deal(self, result):
        for role in ("don", "mafia", "sheriff"):
            self.mark(role, *(self.seat(name) for name, dealt in self.roles.items() if dealt == role))
        self.judge.fill({result: True})

    def dealt(self):
        return {name: self.judge.field(f"Role: {name}").input_value() for name in self.players}

    def open(self, name):
        """On a phone. Returns the seat."""
        button = self.judge.control(f"Open the seat of {name}")
        if button.get_attribute("aria-expanded") != "true":
            button.click()
        return self.judge.main.locator(f"[data-seat='{self.seat(name)}']")

    def give_extra(self, name, extra):
        self.judge.control(f"+{extra}", self.open(name)).click()

    def points(self, name):
        return self.judge.main.get_by_role("status").nth(self.players.index(name))
