"""What nobody should type into a form."""

JUNK = [
    "",
    "0",
    "1",
    "2",
    "3",
    "-1",
    "99",
    "9" * 30,
    "²",
    "1.5",
    "NaN",
    "sNaN",
    "1e999999",
    "x",
    "\x00",
    "[[",
    "True",
    "6.7",
    "red",
    "don",
]


def junk(chance, names):
    return {
        name: chance.choice(JUNK[:5] if chance.random() < 0.5 else JUNK)
        for name in names
        if chance.random() < 0.9
    }
