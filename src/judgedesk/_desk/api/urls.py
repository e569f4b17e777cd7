from django.urls import path

from judgedesk._desk.api import endpoints

urlpatterns = [
    path("openapi.json", endpoints.description, name="api_description"),
    path("event.schema.json", endpoints.event_schema, name="api_event_schema"),
    path("events", endpoints.events, name="api_events"),
    path("events/<slug:slug>", endpoints.event, name="api_event"),
    path("events/<slug:slug>/standings", endpoints.standings, name="api_standings"),
    path("events/<slug:slug>/players/<n:entrant>", endpoints.player, name="api_player"),
    path("events/<slug:slug>/export", endpoints.export, name="api_export"),
    path("events/<slug:slug>/<slug:action>", endpoints.command, name="api_command"),
]
