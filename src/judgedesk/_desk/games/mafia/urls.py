from django.urls import path

from judgedesk._desk.games.mafia import evening

urlpatterns = [path("evenings/new/", evening.new_evening)]
