"""The product with one more game: `python -m tests.third_game.desk serve`."""

from judgedesk._cli import main
from judgedesk._games.registry import register
from tests.third_game.rules.spec import SPEC

register(SPEC)

if __name__ == "__main__":
    main()
