"""Equal values as one object, so that what is worked out for one serves for all."""

from collections.abc import Hashable
from typing import Any
from weakref import WeakValueDictionary

_alive: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()


class Shared(type):
    """For frozen records that compare by identity, which is much quicker than by their fields."""

    def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
        made = super().__call__(*arguments, **keywords)
        return _alive.setdefault((cls, *vars(made).values()), made)
