from django.apps import AppConfig


class Clubs(AppConfig):
    name = "judgedesk._desk.clubs"
    label = "clubs"
    default_auto_field = "django.db.models.BigAutoField"
