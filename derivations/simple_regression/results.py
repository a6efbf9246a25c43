"""Every named result of the setting, in the order of derivation."""

from derivations.simple_regression import coefficients, inference

RESULTS = [
    *coefficients.ESTIMATION,
    *coefficients.UNBIASEDNESS,
    *coefficients.VARIANCES,
    *coefficients.ERROR_VARIANCE,
    *inference.FITTED_LINE,
    *inference.BEST_LINEAR,
    *inference.TESTS,
    *inference.PREDICTION,
]
