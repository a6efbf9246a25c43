"""Proves each step of statistics notes for every sample size, or shows a counterexample.

The public names are described in docs/api.md. Each is imported on first use, so that the command
line starts fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from proofs.api import assert_proved, check, crosscheck, explain, verify
    from proofs.claims.claim import Claim, Relation
    from proofs.claims.facts import Is
    from proofs.claims.matrices import (
        Array,
        Blocks,
        Det,
        Filled,
        Gradient,
        Identity,
        Inverse,
        Trace,
        Transpose,
        dot,
    )
    from proofs.claims.setting import Result, Setting, as_written
    from proofs.claims.terms import (
        ChiSquared,
        Cov,
        E,
        FisherF,
        Normal,
        Probability,
        Quantile,
        StudentT,
        Var,
        derivative,
    )
    from proofs.judge.findings import Finding, Report, Verdict

__all__ = [
    "Array",
    "Blocks",
    "ChiSquared",
    "Claim",
    "Cov",
    "Det",
    "E",
    "Filled",
    "Finding",
    "FisherF",
    "Gradient",
    "Identity",
    "Inverse",
    "Is",
    "Normal",
    "Probability",
    "Quantile",
    "Relation",
    "Report",
    "Result",
    "Setting",
    "StudentT",
    "Trace",
    "Transpose",
    "Var",
    "Verdict",
    "as_written",
    "assert_proved",
    "check",
    "crosscheck",
    "derivative",
    "dot",
    "explain",
    "verify",
]
_HOMES = (
    "claims.terms",
    "claims.claim",
    "claims.facts",
    "claims.matrices",
    "claims.setting",
    "judge.findings",
    "api",
)


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'proofs' has no attribute {name!r}")
    modules = (import_module(f"proofs.{home}") for home in _HOMES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))
