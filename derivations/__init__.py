"""The built-in settings, and the results derived in them."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from proofs.claims.setting import Result, Setting

# Each package has a module `model` with its `SETTING`, and a module `results` with its `RESULTS`.
# Of two settings whose models have one shape, a note is taken to use the first unless it says not.
PACKAGES = {
    "simple-regression": "derivations.simple_regression",
    "iid-sample": "derivations.iid_sample",
    "through-origin": "derivations.through_origin",
    "weighted-least-squares": "derivations.weighted",
    "heteroskedastic": "derivations.heteroskedastic",
    "omitted-variable": "derivations.omitted_variable",
    "instrumental-variables": "derivations.instrumental",
    "multiple-regression": "derivations.multiple_regression",
}


def setting(name: str) -> Setting:
    found: Setting = import_module(f"{PACKAGES[name]}.model").SETTING
    return found


class Settings(Mapping[str, Setting]):
    """All the settings by name. Each is built only when it is asked for."""

    def __getitem__(self, name: str) -> Setting:
        return setting(name)

    def __iter__(self) -> Iterator[str]:
        return iter(PACKAGES)

    def __len__(self) -> int:
        return len(PACKAGES)


def settings() -> Mapping[str, Setting]:
    return Settings()


def results(name: str) -> dict[str, Result]:
    """The named results of a setting, in the order of their derivation."""
    return {result.name: result for result in import_module(f"{PACKAGES[name]}.results").RESULTS}
