"""Results in, messages out. All escaping and all of Discord's length limits are dealt with here."""

import pkgutil
from importlib import import_module

# Each subject registers the wording of its events as it is imported.
for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
