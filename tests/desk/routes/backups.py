ROUTES = {"backup/": [("/backup/", set())]}  # the desk's owner alone: see test_backups.py
