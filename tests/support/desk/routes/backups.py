# The desk's owner alone: see test_backups.py and test_restore_page.py.
ROUTES = {"backup/": [("/backup/", set())], "restore/": [("/restore/", set())]}
