from judgedesk._desk.web.game_pages import GamePages

PAGES = GamePages()
