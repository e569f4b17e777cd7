ROUTES = {"evenings/new/": []}
