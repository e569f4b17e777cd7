from django.apps import AppConfig


class Clubs(AppConfig):
    name = "judgedesk._desk.clubs"
    label = "clubs"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from judgedesk._desk.clubs.linking import event_changed
        from judgedesk._desk.storage import store  # models can be imported only now

        store.changed.connect(event_changed)
