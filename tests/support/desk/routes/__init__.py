"""Who may use what: a module for each part of the desk.

ROUTES gives a route, examples of it, and who gets a 200 there. Everyone else is turned away.
A route with no examples has a test of roles of its own, beside that part's other tests.
"""

import importlib
import pkgutil

ROUTES = {
    route: examples
    for each in pkgutil.iter_modules(__path__)
    for route, examples in importlib.import_module(f"{__name__}.{each.name}").ROUTES.items()
}
