"""Property tests of a memory or a plot line. docs/testing.md shows how to use them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lifegen.schema.extras import needs_extra

# Each public name and its module, imported on first use so that `check_plotline` works without Hypothesis.
_PUBLIC = {
    "MemoryMachine": "memories",
    "Store": "stores",
    "StoreMachine": "stores",
    "check_memory": "memories",
    "check_plotline": "plugins",
    "check_store": "stores",
    "configs": "strategies",
    "stories": "strategies",
}

if TYPE_CHECKING:
    from lifegen.testing.memories import MemoryMachine as MemoryMachine
    from lifegen.testing.memories import check_memory as check_memory
    from lifegen.testing.plugins import check_plotline as check_plotline
    from lifegen.testing.stores import Store as Store
    from lifegen.testing.stores import StoreMachine as StoreMachine
    from lifegen.testing.stores import check_store as check_store
    from lifegen.testing.strategies import configs as configs
    from lifegen.testing.strategies import stories as stories
else:
    __all__ = sorted(_PUBLIC)

    def __getattr__(name: str) -> Any:
        if name not in _PUBLIC:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        with needs_extra("testing", __name__):
            return getattr(import_module(f"{__name__}.{_PUBLIC[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
