"""In a checkout, stands in for ../plotlines, which the wheel installs under this name."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plotlines import *  # noqa: F403
else:
    _spec = spec_from_file_location(__name__, Path(__file__).parent.parent / "plotlines" / "__init__.py")
    sys.modules[__name__] = _package = module_from_spec(_spec)
    _spec.loader.exec_module(_package)
