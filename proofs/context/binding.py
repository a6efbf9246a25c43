"""A setting, in the author's own letters, over one stretch of a note."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from proofs.claims.facts import Fact, Is, Property
from proofs.claims.setting import Convention, Setting
from proofs.claims.terms import Variable, is_family, substitute
from proofs.context import phrases
from proofs.context.lexicon import Lexicon
from proofs.context.models import Model, bare_setting, guessed_model, model_in, model_of
from proofs.context.names import Name, parse_name
from proofs.context.statements import Outline, Statement
from proofs.context.survey import MOMENT_WORDS, Survey, names_in

LATIN = {"α": "a", "β": "b"}  # an estimate may be written b₁ for β̂₁
SIGMA = Name("σ")


@dataclass(eq=False)
class Binding:
    stretch: range  # of statements
    lexicon: Lexicon
    model: Model | None = None
    declared: bool = False  # if so, the setting vouches for its assumptions
    is_sure: bool = False  # that its estimators are the ones which the author means
    meanings: tuple[Fact, ...] = ()
    assumptions: tuple[Fact, ...] = ()
    variables: frozenset[Variable] = frozenset()  # all that the setting gives a meaning
    estimates: dict[Variable, Variable] = field(default_factory=dict)
    declares_matrices: bool = False
    matrix_setting: Callable[[], Setting | None] = lambda: None  # for y = Xβ + u, built on demand


def bindings(
    parts: Outline, survey: Survey, declared: Mapping[int, Setting], known: Iterable[Setting]
) -> Iterator[Binding]:
    """One for each model of the note. `declared` gives the setting from a statement on."""
    statements = parts.statements
    models = dict(_models(statements, survey))
    is_plain = bool(phrases.LEAST_SQUARES.search(parts.prose)) and not phrases.OTHER_METHODS.search(
        parts.prose
    )
    starts = sorted({0, *list(models)[1:], *(at for at in declared if at < len(statements))})
    for start, end in pairwise([*starts, len(statements)]):
        model = models.get(max((at for at in models if at < end), default=-1))
        setting = declared.get(max((at for at in declared if at <= start), default=-1))
        in_matrices, setting = (
            (setting, None) if setting and setting.has_matrices else (None, setting)
        )
        own = model_of(setting) if setting else None
        fits = setting is not None and (own is None or model is None or own.shape == model.shape)
        if own and model is None:
            model = guessed_model(own, survey)
        elif not fits:
            model, setting = _recognised(model, parts, survey, known)
        binding = Binding(range(start, end), Lexicon(survey), model, fits, fits or is_plain)
        binding.declares_matrices = in_matrices is not None
        binding.matrix_setting = partial(_matrix_setting, in_matrices, known)
        if setting:
            _bind(binding, setting, statements[start:end])
            if not fits and not any(
                phrases.ENDOGENOUS.search(s.sentence.text) for s in statements[start:end]
            ):
                _read_as_conditional(binding)
        yield binding


def _matrix_setting(declared: Setting | None, known: Iterable[Setting]) -> Setting | None:
    return declared or next((setting for setting in known if setting.has_matrices), None)


def _recognised(
    model: Model | None, parts: Outline, survey: Survey, known: Iterable[Setting]
) -> tuple[Model | None, Setting | None]:
    """The setting whose model has this shape. With no equation, the note's estimates may tell."""
    linear = ((own, setting) for setting in known if (own := model_of(setting)))
    if model:
        alike = (setting for own, setting in linear if own.shape == model.shape)
        return model, next(alike, None) or bare_setting(model)
    hatted = {
        name.stem for name in survey.first_seen if name.accents == ("hat",) and name.letter in LATIN
    }
    for own, setting in linear if hatted and phrases.LEAST_SQUARES.search(parts.prose) else ():
        guess = guessed_model(own, survey)
        is_a_column = guess.outcome in survey.families.keys() - survey.tables
        if guess.intercept and hatted == set(guess.parameters) and is_a_column:
            return guess, setting
    return None, None


def _models(statements: list[Statement], survey: Survey) -> Iterator[tuple[int, Model]]:
    """Where each model starts."""
    present: Model | None = None
    defined: set[Name] = set()  # an equation in such names is a claim, whatever its shape
    for statement in statements:
        model = model_in(statement, survey)
        if model is None:
            heads = survey.named(statement.trees[0]) if statement.trees[1:] else []
            if present:
                defined.update(name for name in heads if name not in present.names)
            elif any(found.name.is_mean for tree in statement.trees for found in names_in(tree)):
                defined.update(heads)  # deviations, named before the first model
        elif present is None or (
            defined.isdisjoint(model.regressors) and _is_new(model, present, statement)
        ):
            present = model
            yield statement.sentence.own.start, model


def _is_new(model: Model, present: Model, statement: Statement) -> bool:
    """An equation close to the present model is a slip, unless words introduce it."""
    if model.shape != present.shape:
        return True
    opens_a_section = statement.number == statement.sentence.section.start
    is_introduced = opens_a_section or bool(phrases.MODEL.search(statement.before))
    return is_introduced and set(model.names) != set(present.names)


def _bind(binding: Binding, setting: Setting, statements: list[Statement]) -> None:
    lexicon, own, model = binding.lexicon, model_of(setting), binding.model
    survey = lexicon.survey
    roles = {
        parse_name(setting.n.name): survey.size,
        parse_name(setting.i.name): Name(survey.index),
    }
    if own and model:
        roles |= dict(zip(own.names, model.names, strict=True))
        roles[SIGMA] = _variance_letter(model.error, statements, lexicon)
        lexicon.other_case = dict(_mixed_cases(model, statements, survey))
        lexicon.regressors |= {name.letter.lower() for name in model.regressors}
    names = {
        v: _renamed(parse_name(v.name), roles) for fact in setting.facts for v in fact.mentions
    }
    letters = {v: name.family if is_family(v) else name.symbol for v, name in names.items()}
    binding.meanings = tuple(fact.renamed(letters) for fact in setting.meanings)
    binding.assumptions = tuple(fact.renamed(letters) for fact in setting.assumptions)
    binding.variables = frozenset(letters.values())
    binding.estimates = {letters[p]: letters[hat] for p, hat in setting.estimates.items()}
    lexicon.data |= {name.stem for v, name in names.items() if is_family(v) and name.letter != "σ"}
    lexicon.scalars |= {name for v, name in names.items() if not is_family(v) and not name.accents}
    if setting.variance_estimate:
        variance, estimate, degrees = (substitute(t, letters) for t in setting.variance_estimate)
        lexicon.variance_estimate = variance, estimate, degrees
    customs = dict(_conventions(setting, roles, letters, binding.estimates))
    lexicon.conventions = {name: c for name, c in customs.items() if name not in names.values()}


def _mixed_cases(
    model: Model, statements: list[Statement], survey: Survey
) -> Iterator[tuple[str, str]]:
    """yᵢ beside Yᵢ is the same data if it has a mean of its own, and no formula in terms of Yᵢ."""
    equations = [s.trees for s in statements if s.chain.signs and len(s.trees) > 1]
    for name in (model.outcome, *model.regressors):
        twin = name._replace(letter=name.letter.swapcase())
        bodies = (right for left, right, *_ in equations if survey.named(left) == [twin])
        is_derived = any(found.name == name for body in bodies for found in names_in(body))
        if twin.barred in survey.means and not is_derived and not survey.transposes:
            yield twin.letter, name.letter


def _renamed(name: Name, roles: Mapping[Name, Name]) -> Name:
    """The hat on β goes with it to β₁."""
    role = roles.get(name._replace(accents=(), mark=""))
    if role is None and name.accents and (role := roles.get(Name(name.letter))):
        role = role._replace(label=",".join(filter(None, (role.label, name.label))))  # x̄_w, β̂_IV
    return role._replace(accents=role.accents + name.accents, mark=name.mark) if role else name


def _conventions(
    setting: Setting,
    roles: Mapping[Name, Name],
    letters: Mapping[Variable, Variable],
    estimates: Mapping[Variable, Variable],
) -> Iterator[tuple[Name, Convention]]:
    swaps = {old.letter: new.letter for old, new in roles.items()}
    for old in setting.conventions:
        meanings, rare = (
            tuple(substitute(t, letters) for t in ts) for ts in (old.meanings, old.rare)
        )
        new = Convention(old.names, meanings, rare)
        for name in map(parse_name, old.names):
            labels = name.label, name.label.upper(), "".join(swaps.get(c, c) for c in name.label)
            yield from ((name._replace(label=label), new) for label in labels)
            yield _renamed(name, roles), new
    for parameter, estimate in estimates.items():
        name = parse_name(parameter.name)
        if name.letter in LATIN:
            yield name._replace(letter=LATIN[name.letter]), Convention((), (estimate,))


def _read_as_conditional(binding: Binding) -> None:
    """A setting that was only recognised vouches for nothing, but it fixes how moments are read."""
    fixed = [f for f in binding.assumptions if isinstance(f, Property) and f.kind is Is.FIXED]
    binding.meanings += tuple(replace(f, text="moments are conditional on the {}") for f in fixed)
    binding.assumptions = tuple(fact for fact in binding.assumptions if fact not in fixed)


def _variance_letter(error: Name, statements: list[Statement], lexicon: Lexicon) -> Name:
    """The letter whose square the note gives as the variance of the error."""
    found = []
    for statement in statements:
        if len(statement.trees) != 2 or not any(n.kind == "sup" for n in statement.trees[1].walk()):
            continue
        left, right = ([lexicon.split(name) for name in names_in(tree)] for tree in statement.trees)
        subjects = [name for name, _ in left if name.letter not in MOMENT_WORDS]
        is_moment = len(subjects) < len(left) or statement.chain.signs[0].text == "~"
        values = [None if indices else name for name, indices in right if name.letter != "N"]
        if is_moment and subjects[:1] == [error] and len(values) == 1:
            found += [name for name in values if name and name.is_greek and not name.accents]
    return SIGMA if SIGMA in found or not found else found[0]
