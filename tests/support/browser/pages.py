"""Parts of pages that several journeys read or fill in."""


def tile(person, label):
    return person.main.locator("dl > div", has=person.page.get_by_text(label, exact=True)).locator("dd")


CITIZENS = ("Owl", "Comet", "Maple", "Fjord", "Latecomer")


class Protocol:
    """The open form, with the roles that this game deals."""

    def __init__(self, judge):
        self.judge = judge
        labels = judge.main.get_by_label("Role: ").evaluate_all("all => all.map(each => each.ariaLabel)")
        self.players = [label.removeprefix("Role: ") for label in labels]
        others = [name for name in self.players if name not in CITIZENS]
        self.roles = dict(zip(others, ("sheriff", "don", "mafia", "mafia"), strict=False))
        self.sheriff, self.blacks = others[0], [self.seat(name) for name in others[1:4]]

    def seat(self, name):
        return str(self.players.index(name) + 1)

    def deal(self, result):
        self.judge.fill({f"Role: {name}": role for name, role in self.roles.items()} | {result: True})

    def points(self, name):
        return self.judge.main.get_by_role("status").nth(self.players.index(name))
