"""Linear model equations, recognised by their shape whatever their letters."""

from typing import NamedTuple

from proofs.claims.facts import Is
from proofs.claims.setting import Setting
from proofs.claims.terms import TWO, Term, add, entry, multiply, power, summands_of, variable_of
from proofs.context.names import Name, Written, parse_name, spelled, written
from proofs.context.statements import Statement
from proofs.context.survey import Survey
from proofs.syntax.tree import Node

ERROR_LETTERS = "εϵuμeUvνηξ"


class Model(NamedTuple):
    outcome: Name
    intercept: Name | None
    slopes: tuple[tuple[Name, Name], ...]  # each with its regressor
    error: Name

    @property
    def parameters(self) -> list[Name]:
        return [*filter(None, [self.intercept]), *(slope for slope, _ in self.slopes)]

    @property
    def regressors(self) -> list[Name]:
        return [regressor for _, regressor in self.slopes]

    @property
    def names(self) -> list[Name]:
        return [self.outcome, *self.parameters, *self.regressors, self.error]

    @property
    def shape(self) -> tuple[bool, int]:
        return self.intercept is not None, len(self.slopes)


def model_in(statement: Statement, survey: Survey) -> Model | None:
    """The model that a statement's first link states: y = α + βx + u, with or without indices."""
    signs, trees = statement.chain.signs, statement.trees
    if not signs or signs[0].text != "=" or len(trees) <= len(signs) or trees[1].kind != "sum":
        return None
    if any(term.text == "-" for term in trees[1].children) or not (outcome := _plain(trees[0])):
        return None
    shape = _Shape(survey, survey.split(outcome)[1])
    *terms, last = (
        [_plain(factor) for factor in term.children[0].factors if factor.kind != "times"]
        for term in trees[1].children
    )
    error = shape.data(last[0]) if len(last) == 1 else None
    found = [part for factors in terms if (part := shape.term(factors))]
    intercepts = [coefficient for coefficient, regressor in found if regressor is None]
    slopes = tuple((coefficient, regressor) for coefficient, regressor in found if regressor)
    if (
        error is None
        or error.letter not in ERROR_LETTERS
        or len(found) < len(terms)
        or intercepts[1:]
    ):
        return None
    model = Model(survey.split(outcome)[0], next(iter(intercepts), None), slopes, error)
    is_indexed_once = [node.kind for node in shape.indices] == ["letter"]
    is_model = is_indexed_once or (slopes and not shape.indices)
    is_distinct = len(set(model.names)) == len(model.names)
    is_other = _is_a_fit(model, survey) or _is_in_matrices(model, survey, bool(shape.indices))
    return model if is_model and is_distinct and not is_other else None


class _Shape(NamedTuple):
    survey: Survey
    indices: list[Node]  # of the outcome

    def data(self, found: Written | None) -> Name | None:
        name, own = self.survey.split(found) if found else (None, [])
        return name if list(map(spelled, own)) == list(map(spelled, self.indices)) else None

    def parameter(self, found: Written | None) -> Name | None:
        if found is None or any(item.kind != "number" for item in self.survey.split(found)[1]):
            return None
        return found.name._replace(
            label=spelled(found.subscript).strip() if found.subscript else ""
        )

    def term(self, factors: list[Written | None]) -> tuple[Name, Name | None] | None:
        """A coefficient, and its regressor if it has one."""
        if len(factors) == 2 and factors[1] and factors[1].name.is_greek:
            factors = factors[::-1]
        coefficient = self.parameter(factors[0])
        regressor = self.data(factors[1]) if len(factors) == 2 else None
        return (
            (coefficient, regressor) if coefficient and (regressor or len(factors) == 1) else None
        )


def _is_in_matrices(model: Model, survey: Survey, is_indexed: bool) -> bool:
    """y = Xβ + u and yᵢ = xᵢβ + uᵢ have the shape of a line through the origin."""
    if model.intercept or len(model.slopes) != 1:
        return False
    (regressor,) = model.regressors
    is_capital = not is_indexed and regressor.letter.isupper()
    return (is_capital and model.outcome.letter.islower()) or (
        bool(survey.transposes) and (is_capital or regressor in survey.transposed)
    )


def _is_a_fit(model: Model, survey: Survey) -> bool:
    """y = a + bx + e is the fitted line and its residual, unless a and b have estimates too."""
    hatted = (parameter._replace(accents=("hat",)) for parameter in model.parameters)
    is_estimated = any(name in survey.first_seen or name.is_greek for name in hatted)
    return model.error.letter == "e" and not is_estimated


def _plain(node: Node) -> Written | None:
    found = written(node)
    return found if found and not found.name.accents and not found.name.mark else None


def model_of(setting: Setting) -> Model | None:
    """A setting's own model, if it is a linear one."""
    if (
        setting.model_equation is None
        or not setting.model_equation.body.is_Add
        or setting.has_matrices
    ):
        return None

    def name(term: Term) -> Name:
        return parse_name(variable_of(term).name)

    *terms, error = summands_of(setting.model_equation.body)
    intercept = next((name(term) for term in terms if term.is_Symbol), None)
    slopes = tuple((name(term.args[0]), name(term.args[1])) for term in terms if term.is_Mul)
    return Model(name(setting.model_equation.head), intercept, slopes, name(error))


def bare_setting(model: Model) -> Setting:
    """A model that no setting describes: its equation, and the usual assumptions as candidates."""
    setting = Setting("linear-model")
    sigma = setting.parameter(r"\sigma", positive=True)
    error = setting.random(model.error.latex, mean=0, variance=power(sigma, TWO))
    setting.assume(Is.UNCORRELATED, error)
    setting.assume(Is.JOINTLY_NORMAL, error)
    terms = [setting.parameter(model.intercept.latex)] if model.intercept else []
    for slope, regressor in model.slopes:
        terms.append(
            multiply(
                setting.parameter(slope.latex), entry(setting.fixed(regressor.latex), setting.i)
            )
        )
    setting.model(model.outcome.latex, add(*terms, entry(error, setting.i)))
    return setting


def guessed_model(own: Model, survey: Survey) -> Model:
    """The letters of a note that uses a declared setting and never writes its equation."""
    stems = {name.stem for name in survey.first_seen}

    def among(letters: str, default: Name) -> Name:
        seen = [Name(letter) for letter in letters if Name(letter) in stems]
        return next((name for name in seen if name in survey.families), default)

    count = len(own.parameters)
    numbered = [[Name("β", label=str(first + k)) for k in range(count)] for first in (0, 1)]
    schemes = [own.parameters, *numbered] if own.intercept else [own.parameters, numbered[1]]
    latin = {name._replace(letter="β") for name in stems if name.letter == "b"}
    names = max(schemes, key=lambda scheme: len((stems | latin).intersection(scheme)))

    def either_case(name: Name) -> Name:
        return among(name.letter.upper() + name.letter, name)

    slopes = zip(names[own.intercept is not None :], map(either_case, own.regressors), strict=True)
    barred = [name.unbarred for name in survey.first_seen if name.is_mean]
    is_lone_sample = not own.slopes and barred
    return Model(
        barred[0] if is_lone_sample else either_case(own.outcome),
        names[0] if own.intercept else None,
        tuple(slopes),
        among("εϵu" if is_lone_sample else "εϵuμ", own.error),
    )
