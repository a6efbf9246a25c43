"""The built-in settings, and the results derived in them."""

from importlib import import_module

from proofs.claims.setting import Result, Setting

# Each package has a module `model` with its `SETTING`, and a module `results` with its `RESULTS`.
PACKAGES = {
    "simple-regression": "derivations.simple_regression",
}


def setting(name: str) -> Setting:
    found: Setting = import_module(f"{PACKAGES[name]}.model").SETTING
    return found


def settings() -> dict[str, Setting]:
    return {name: setting(name) for name in PACKAGES}


def results(name: str) -> dict[str, Result]:
    """The named results of a setting, in the order of their derivation."""
    return {result.name: result for result in import_module(f"{PACKAGES[name]}.results").RESULTS}
