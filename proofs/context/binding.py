"""A setting, in the author's own letters, over one stretch of a note."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from proofs.claims.facts import Fact, Is, Property
from proofs.claims.setting import Setting
from proofs.claims.terms import Term, Variable, is_family, substitute
from proofs.context import phrases
from proofs.context.lexicon import Lexicon
from proofs.context.models import Model, bare_setting, guessed_model, model_in, model_of
from proofs.context.names import Name, parse_name, written
from proofs.context.statements import Statement
from proofs.context.survey import MOMENT_WORDS, Survey, names_in

LATIN = {"α": "a", "β": "b"}  # an estimate may be written b₁ for β̂₁
SIGMA = Name("σ")


@dataclass(eq=False)
class Binding:
    stretch: range  # of statements
    lexicon: Lexicon
    model: Model | None = None
    declared: bool = False  # if so, the setting vouches for its assumptions
    meanings: tuple[Fact, ...] = ()
    assumptions: tuple[Fact, ...] = ()
    variables: frozenset[Variable] = frozenset()  # all that the setting gives a meaning
    estimates: dict[Variable, Term] = field(default_factory=dict)


def bindings(
    statements: list[Statement],
    survey: Survey,
    declared: Mapping[int, Setting],
    known: Iterable[Setting],
) -> list[Binding]:
    """One binding for each model of the note. `declared` gives the setting from a statement on."""
    models = dict(_models(statements, survey))
    starts = sorted({0, *list(models)[1:], *(at for at in declared if at < len(statements))})
    result = []
    for start, end in zip(starts, [*starts[1:], len(statements)], strict=True):
        model = models.get(max((at for at in models if at < end), default=-1))
        setting = declared.get(max((at for at in declared if at <= start), default=-1))
        own = model_of(setting) if setting else None
        if setting and own and model is None:
            model = guessed_model(own, survey)
        fits = setting is not None and (own is None or model is None or own.shape == model.shape)
        if model and not fits:
            alike = (s for s in known if (other := model_of(s)) and other.shape == model.shape)
            setting = next(alike, None) or bare_setting(model)
        binding = Binding(range(start, end), Lexicon(survey), model, declared=fits)
        if setting:
            _bind(binding, setting, statements[start:end])
        result.append(binding)
    return result


def _models(statements: list[Statement], survey: Survey) -> Iterator[tuple[int, Model]]:
    """Where each model starts. An equation close to the present model is a claim, unless introduced."""
    present: Model | None = None
    defined: set[Name] = set()
    for statement in statements:
        model = model_in(statement, survey)
        if model and model != present and defined.isdisjoint(model.names[1:]):
            sentence = statement.sentence
            introduced = (
                phrases.MODEL.search(statement.before) or statement.number == sentence.section.start
            )
            if (
                present is None
                or (introduced and set(model.names) != set(present.names))
                or model.shape != present.shape
            ):
                present = model
                yield sentence.first, model
        elif (
            model is None
            and statement.chain.signs
            and statement.trees
            and (head := written(statement.trees[0]))
        ):
            name = survey.split(head)[0]
            if survey.first_seen.get(name) == statement.number and present:
                defined.add(name)


def _bind(binding: Binding, setting: Setting, statements: list[Statement]) -> None:
    lexicon, own, model = binding.lexicon, model_of(setting), binding.model
    roles = {
        parse_name(setting.n.name): lexicon.survey.size,
        parse_name(setting.i.name): Name(lexicon.survey.index),
    }
    if own and model:
        roles |= dict(zip(own.names, model.names, strict=True))
        roles[SIGMA] = _variance_letter(model.error, statements, lexicon)

    def renamed(name: Name) -> Name:
        role = roles.get(name._replace(accents=(), mark=""))
        return role._replace(accents=role.accents + name.accents, mark=name.mark) if role else name

    variables = {v for fact in setting.facts for v in fact.mentions}
    names = {v: renamed(parse_name(v.name)) for v in variables}
    letters = {v: name.family if is_family(v) else name.symbol for v, name in names.items()}
    binding.meanings = tuple(fact.renamed(letters) for fact in setting.meanings)
    binding.assumptions = tuple(fact.renamed(letters) for fact in setting.assumptions)
    binding.variables = frozenset(letters.values())
    binding.estimates = {letters[p]: letters[estimate] for p, estimate in setting.estimates.items()}
    lexicon.data |= {name.stem for v, name in names.items() if is_family(v)}
    lexicon.scalars |= {name for v, name in names.items() if not is_family(v) and not name.accents}
    lexicon.regressors |= {name.letter.lower() for name in model.regressors} if model else set()
    if setting.variance_estimate:
        variance, estimate, degrees = (substitute(t, letters) for t in setting.variance_estimate)
        lexicon.variance_estimate = variance, estimate, degrees
    swaps = {old.letter: new.letter for old, new in roles.items() if old.letter in "xy"}
    for convention in setting.conventions:
        meanings = tuple(substitute(meaning, letters) for meaning in convention.meanings)
        for name in map(parse_name, convention.names):
            labels = (name.label, name.label.upper(), "".join(swaps.get(c, c) for c in name.label))
            spellings = [name._replace(label=label) for label in labels]
            lexicon.conventions |= dict.fromkeys([*spellings, renamed(name)], meanings)
    for parameter, estimate in binding.estimates.items():
        name = parse_name(parameter.name)
        if name.letter in LATIN:
            lexicon.conventions[name._replace(letter=LATIN[name.letter])] = (estimate,)
    for name in names.values():
        lexicon.conventions.pop(name, None)
    if not binding.declared:
        _read_as_conditional(binding)


def _read_as_conditional(binding: Binding) -> None:
    """A setting that was only recognised vouches for nothing, but it fixes how moments are read."""
    fixed = [f for f in binding.assumptions if isinstance(f, Property) and f.kind is Is.FIXED]
    binding.meanings += tuple(replace(f, text="moments are conditional on the {}") for f in fixed)
    binding.assumptions = tuple(fact for fact in binding.assumptions if fact not in fixed)


def _variance_letter(error: Name, statements: list[Statement], lexicon: Lexicon) -> Name:
    """The letter whose square the note gives as the variance of the error."""
    found = []
    for statement in (s for s in statements if len(s.trees) == 2):
        left, right = (
            [lexicon.split(mention) for mention in names_in(tree)] for tree in statement.trees
        )
        about = [name for name, _ in left if name.letter not in MOMENT_WORDS][:1]
        values = [(name, indices) for name, indices in right if name.letter != "N"]
        is_moment = (
            statement.chain.signs[0].text == "~"
            or left[:1] != []
            and left[0][0].letter in MOMENT_WORDS
        )
        if (
            is_moment
            and about == [error]
            and len(values) == 1
            and values[0][0].is_greek
            and not values[0][1]
        ):
            squared = any(node.kind == "sup" for node in statement.trees[1].walk())
            found += [values[0][0]] * (squared and not values[0][0].accents)
    return SIGMA if SIGMA in found or not found else found[0]
