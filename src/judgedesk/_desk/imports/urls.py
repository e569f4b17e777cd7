from django.urls import include, path

from judgedesk._desk.imports import cell_pages, pages

_IMPORT = [
    path("", pages.import_files),
    path("progress/", pages.how_far),
    path("layout.toml", pages.layout_file),
    path("review/<slug:upload_id>/", pages.review),
    path("review/<slug:upload_id>/list/", pages.one_cause),
    path("review/<slug:upload_id>/cells/", cell_pages.cells),
    path("undo/<slug:key>/", pages.undo),
]

urlpatterns = [path("c/<slug:slug>/import/", include(_IMPORT))]
