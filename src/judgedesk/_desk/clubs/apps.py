from django.apps import AppConfig


class Clubs(AppConfig):
    name = "judgedesk._desk.clubs"
    label = "clubs"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        # Models can be imported only now.
        from judgedesk._desk.clubs import alias_check, linking, looks, membership
        from judgedesk._desk.service import writing
        from judgedesk._desk.storage import access, store
        from judgedesk._desk.web.looks import lenders

        store.changed.connect(linking.event_changed)
        writing.add_check(alias_check.check)
        access.other_sign_ins.append(membership.as_host)
        lenders.append(looks.lent_to)
