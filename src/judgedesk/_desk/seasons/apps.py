from django.apps import AppConfig


class Seasons(AppConfig):
    name = "judgedesk._desk.seasons"
    label = "seasons"
    default_auto_field = "django.db.models.BigAutoField"
