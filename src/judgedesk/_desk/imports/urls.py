from django.urls import include, path

from judgedesk._desk.imports import cell_pages, pages

_IMPORT = [
    path("", pages.import_files, name="import"),
    path("progress/", pages.how_far, name="import_progress"),
    path("layout.toml", pages.layout_file, name="import_layout"),
    path("review/<slug:upload_id>/", pages.review, name="import_review"),
    path("review/<slug:upload_id>/list/", pages.one_cause, name="import_cause"),
    path("review/<slug:upload_id>/cells/", cell_pages.cells, name="import_cells"),
    path("undo/<slug:key>/", pages.undo, name="import_undo"),
]

urlpatterns = [path("c/<slug:slug>/import/", include(_IMPORT))]
