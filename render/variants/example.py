"""A worked example of simple regression. No formula is written here: each is a named result's."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from proofs.claims.setting import Result
from proofs.claims.terms import Quantile, Term, entry, subterms, whole
from proofs.numeric import distributions
from proofs.numeric.arithmetic import Value
from proofs.numeric.crosscheck import GAMMA, LEVEL, ROUNDING, N, X, Y, run_crosscheck
from proofs.numeric.samples import Samples
from render.formulas.lines import Line
from render.formulas.tree import Nodes
from render.model import (
    CannotRender,
    Code,
    Display,
    Figure,
    Heading,
    Item,
    Items,
    Math,
    Paragraph,
    Table,
)
from render.plot import Curves, plot_of
from render.statements import fact_in_words, nodes_of
from render.variants.section import Section, Showcase
from render.words import Words
from render.words import math as formula

MOST_POINTS = 1500  # drawn; more would only blot the plot, and exhaust TeX's memory
GRID_POINTS = 41
DIGITS = 5
SMALLEST_P = 1e-4


@dataclass(frozen=True)
class Data:
    x: Sequence[float]
    y: Sequence[float]
    names: tuple[str, str] = ("x", "y")
    file: str = ""  # empty for a simulated sample
    seed: int = 0


def worked_example(results: Mapping[str, Result], data: Data, words: Words) -> Section:
    showcase = Showcase(results, words)
    example = _Example(results, showcase, data, words)
    blocks = (*example.opening(), *example.estimates(), *example.tests(), *example.prediction())
    return showcase.section(words["example"], blocks)


class _Example:
    def __init__(
        self, results: Mapping[str, Result], showcase: Showcase, data: Data, words: Words
    ) -> None:
        self._results, self._showcase, self._data, self._words = results, showcase, data, words
        try:
            checked = run_crosscheck(results, data.x, data.y)
        except ValueError as error:
            raise CannotRender(f"{data.file}: {error}") from None
        if not checked.passed:
            raise CannotRender(f"{data.file}: the formulas and NumPy disagree; see `crosscheck`")
        self._fit = checked.fit
        self._x, self._y = np.asarray(data.x, float), np.asarray(data.y, float)
        if self._fit.residual_standard_deviation <= ROUNDING * abs(self._y).max():
            raise CannotRender(f"{data.file}: the points lie on a line, so no test is defined")
        self._confidence, self._level = f"{1 - LEVEL:.0%}", f"{LEVEL:.0%}"
        (self._variance_estimate,) = results["error_variance_unbiased"].statement.lhs.args

    def opening(self) -> Iterator[Item]:
        data, words, size = self._data, self._words, str(len(self._x))
        x, y = data.names
        source = (
            words.say("example_file", n=size, file=(Code(data.file),), x=x, y=y)
            if data.file
            else words.say("example_sample", n=size, seed=str(data.seed))
        )
        equation = self._results["slope"].setting.model_equation
        assert equation
        model = words.say("example_model", model=fact_in_words(equation, words))
        yield Paragraph(words.joined([source, model], "space"))
        yield self._figure()

    def estimates(self) -> Iterator[Item]:
        yield Heading(1, self._words.say("example_estimates"))
        for name in ("slope", "intercept", "r_squared"):
            yield from self._showcase.show(
                name, _about(self._value(self._results[name].closed_form))
            )
        yield from self._showcase.show("error_variance_unbiased")
        estimate = self._variance_estimate
        yield Display((Line(nodes_of(estimate), _about(self._value(estimate))),))

    def tests(self) -> Iterator[Item]:
        words, fit = self._words, self._fit
        half_width = self._interval("slope_interval")[1]
        critical = next(term for term in subterms(half_width) if isinstance(term, Quantile))
        law = critical.args[0]
        degrees = self._value(law.args[0])
        yield Heading(1, words.say("example_tests"))
        introduction = words.say(
            "example_tests_text",
            degrees=f"{degrees:.0f}",
            level=self._level,
            critical=_number(self._value(critical)),
            estimate=(Math(nodes_of(self._variance_estimate)),),
        )
        yield Paragraph(introduction, runs_on=True)
        for name in ("intercept_variance", "slope_variance", "t_statistic"):
            yield from self._showcase.show(name)
        rows = []
        errors = {"intercept": fit.intercept_standard_error, "slope": fit.slope_standard_error}
        for name, error in errors.items():
            estimate, half = map(self._value, self._interval(f"{name}_interval"))
            p = 2 * distributions.cdf(law, (degrees,), -abs(estimate / error))
            shown_p = _number(p, 2) if p >= SMALLEST_P else (formula(f"<{SMALLEST_P:.4f}"),)
            numbers = (_number(estimate, scale=error), _number(error), _number(estimate / error, 4))
            rows.append((words.say(name), *numbers, shown_p, _range(estimate, half)))
        head = (
            *((), words.say("estimate"), words.say("standard_error")),
            *((formula("t"),), (formula("p"),), words.say("interval", confidence=self._confidence)),
        )
        yield Table("lrrrrr", head, tuple(rows))

    def prediction(self) -> Iterator[Item]:
        words, names = self._words, ("mean_interval", "prediction_interval")
        yield Heading(1, words.say("example_prediction"))
        yield Paragraph(
            words.say("example_prediction_text", confidence=self._confidence, level=self._level),
            runs_on=True,
        )
        for name in names:
            yield from self._showcase.show(name)
        curves = self._curves(np.array([self._x.min(), self._x.mean(), self._x.max()]))
        rows = (
            (_number(x, scale=np.ptp(self._x)), _number(y, scale=a), _range(y, a), _range(y, b))
            for x, y, a, b in zip(curves.x, curves.line, curves.inner, curves.outer, strict=True)
        )
        head = ((formula("x_0"),), (formula(r"\hat y_0"),), *map(words.say, names))
        yield Table("rrrr", head, tuple(rows))

    def _interval(self, name: str) -> tuple[Term, Term]:
        """The centre and half-width, from a result of the form P(|estimate − target| ≤ half)."""
        (event,) = self._showcase.proved(name).statement.lhs.args
        (miss,) = event.lts.args
        return miss.args[0], event.gts

    def _values(self, term: Term, new: Value = 0.0) -> list[float]:
        values = {X: self._x[None], Y: self._y[None], N: float(len(self._x)), GAMMA: LEVEL}
        samples = Samples(self._results["slope"].facts, values | {entry(X, whole(0)): new})
        return [float(value) for value in np.ravel(samples.of(term))]

    def _value(self, term: Term) -> float:
        return self._values(term)[0]

    def _curves(self, grid: Value) -> Curves:
        line, inner = self._interval("mean_interval")
        _, outer = self._interval("prediction_interval")
        return Curves(
            grid.tolist(), *(self._values(t, grid[:, None]) for t in (line, inner, outer))
        )

    def _figure(self) -> Figure:
        x, y, words = self._x, self._y, self._words
        margin = np.ptp(x) / 20
        curves = self._curves(np.linspace(x.min() - margin, x.max() + margin, GRID_POINTS))
        drawn = np.argsort(x, kind="stable")[:: math.ceil(len(x) / MOST_POINTS)]
        points = list(zip(x[drawn].tolist(), y[drawn].tolist(), strict=True))
        caption = [words.say("example_caption", confidence=self._confidence)]
        if len(drawn) < len(x):
            caption.append(words.say("example_thinned", shown=str(len(drawn)), n=str(len(x))))
        return Figure(plot_of(points, curves, self._data.names), words.joined(caption, "space"))


def _latex(value: float, digits: int = DIGITS, scale: float = 0) -> str:
    """With enough digits to show differences of the size of `scale`."""
    if scale and value:
        digits = min(15, max(digits, math.ceil(math.log10(abs(value) / scale)) + 2))
    mantissa, _, exponent = f"{value:#.{digits}g}".partition("e")
    return mantissa.rstrip(".") + (rf"\times 10^{{{int(exponent)}}}" if exponent else "")


def _number(value: float, digits: int = DIGITS, scale: float = 0) -> Items:
    return (formula(_latex(value, digits, scale)),)


def _about(value: float) -> Nodes:
    return formula(rf"\approx {_latex(value)}").nodes


def _range(centre: float, half: float) -> Items:
    low, high = (_latex(centre + sign * half, scale=half) for sign in (-1, 1))
    return (formula(rf"[{low},\ {high}]"),)
