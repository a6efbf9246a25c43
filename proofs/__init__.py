"""Proves each step of statistics notes for every sample size, or shows a counterexample.

The public names are described in docs/api.md. Each is imported on first use, so that the command
line starts fast.
"""

from proofs.version import __version__ as __version__
lazy from proofs.api import assert_proved, check, crosscheck, explain, verify
lazy from proofs.claims.claim import Claim, Relation
lazy from proofs.claims.facts import Is
lazy from proofs.claims.matrices import (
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
lazy from proofs.claims.setting import Result, Setting, as_written
lazy from proofs.claims.terms import (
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
lazy from proofs.judge.findings import Finding, Report, Verdict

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
