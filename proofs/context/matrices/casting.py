"""Give each letter of a note its shape. A rule that is quoted in passing may use them otherwise."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from sympy import Dummy

from proofs.claims.claim import Claim, Relation
from proofs.claims.matrices import Blocks, Shape, Transpose
from proofs.claims.terms import (
    ONE,
    E,
    Term,
    Variable,
    add,
    factors_of,
    is_family,
    multiply,
    subterms,
    summands_of,
    variable_of,
    variables_in,
)
from proofs.context.lexicon import Lexicon
from proofs.context.links import Link
from proofs.context.matrices.cast import Cast, Roles, unbold
from proofs.context.matrices.inference import Inference, designs_in
from proofs.context.matrices.kinds import Kind, Kinds, is_capital, name_of
from proofs.context.matrices.marks import is_marked
from proofs.context.matrices.prose import Description, variables_of
from proofs.context.matrices.sides import Sides
from proofs.context.matrices.suspects import is_in_matrices, suspects
from proofs.context.matrices.typing import Misfit
from proofs.context.names import Name
from proofs.context.translation import Mode, meanings
from proofs.syntax.tree import Node, Unread

ERRORS = "εϵueUE"


def roles_in(claim: Claim) -> Roles | None:
    """The letters of y = Xβ + … + u, or of yᵢ = xᵢ′β + uᵢ."""
    *terms, error = summands_of(claim.rhs)
    factors = factors_of(terms[0]) if terms and claim.relation is Relation.EQUAL else []
    if len(factors) != 2:
        return None
    design = factors[0].args[0] if isinstance(factors[0], Transpose) else factors[0]
    letters = [variable_of(term) for term in (claim.lhs, design, factors[1], error)]
    if None in letters or any(unbold(name_of(letter)).accents for letter in letters):
        return None
    is_a_fit = name_of(letters[-1]).letter == "e" and name_of(letters[2]).letter == "b"
    return Roles(*letters) if name_of(letters[-1]).letter in ERRORS and not is_a_fit else None


class Casting:
    def __init__(
        self, links: list[Link], said: list[Description], lexicon: Lexicon, guess: Roles | None
    ) -> None:
        """`guess` stands in for the model of a declared setting, if the note writes none."""
        self._links, self._lexicon, self._cast = links, lexicon, lexicon.matrices
        self._said = [(v, one) for one in said for v in variables_of(one, lexicon)]
        self._cast.is_active = True
        self._cast.names = {*suspects(links, lexicon), *(name_of(v) for v, _ in self._said)}
        marked = (link for link in links if is_in_matrices(link, lexicon))
        self._cast.rows = {tree for link in marked for tree in link.statement.trees}
        rows = dict.fromkeys(row for link in links for row in (link.left, link.right))
        raw = {row: replace(row).term for row in rows}  # of a copy, so that the row keeps nothing
        self._terms = [term for term in raw.values() if term is not None]
        self._claims = {
            link: Claim(raw[link.left], link.relation, raw[link.right])
            for link in links
            if link.relation and None not in (raw[link.left], raw[link.right])
        }
        found = ((link, roles_in(claim)) for link, claim in self._claims.items())
        self._models = {link: roles for link, roles in found if roles}
        self._guess = guess if all(is_family(m.design) for m in self._models.values()) else None
        self._said += [(r.design, one) for one in said if not one.names for r in self._roles[:1]]

    @property
    def _roles(self) -> list[Roles]:
        return [*self._models.values(), *filter(None, [self._guess])]

    @property
    def _designs(self) -> list[Variable]:
        own = (roles.design for roles in self._roles if not is_family(roles.design))
        square = {variable for variable, one in self._said if one.is_square}
        return list(dict.fromkeys([*own, *(v for v in designs_in(self._terms) if v not in square)]))

    def run(self) -> None:
        kinds = self._kinds(
            dict(reversed(list(self._stated_kinds()))), self._terms, list(self._claims.values())
        )
        self._models = {
            link: roles for link, roles in self._models.items() if roles.design in kinds.of
        }
        inference = Inference(kinds, self._designs)
        self._take_what_is_stated(inference)
        defining = {variable_of(c.lhs): link for link, c in reversed(self._claims.items())}
        firm = {*self._models, *(link for v, link in defining.items() if v in kinds.of)}
        failed = [k for k, c in self._claims.items() if k in firm and not inference.attempt(c)]
        base = inference.sides.copy()
        failed += [k for k, c in self._claims.items() if k not in firm and not inference.attempt(c)]
        for term in self._terms:
            inference.attempt_alone(term)
        self._tie_to_the_sample(inference)
        limits = (limit for found in self._lexicon.survey.ranges.values() for limit in found)
        inference.guess_from_densities(self._terms, {Name(limit.text).symbol for limit in limits})
        inference.finish(self._cast)
        self._note_the_roles()
        anchored = {*self._designs, *(v for roles in self._roles for v in (*roles, roles.estimate))}
        defined = {v for v, link in defining.items() if link in firm and link not in failed}
        for first, _ in groupby(sorted(failed, key=lambda link: link.at), lambda link: link.first):
            chain = [link for link in self._claims if link.first is first]
            sure = [
                k
                for k in chain
                if k in failed and self._is_sure(k, anchored, defined, inference, base)
            ]
            self._cast.sure_misfits.update((link.at, link.sign.start) for link in sure)
            if not sure and all(
                self._claims[k].variables.isdisjoint(anchored | defined) for k in chain
            ):
                self._cast_apart(chain)
        self._cast_plain_sections(anchored | defined | {variable for variable, _ in self._said})

    def _cast_plain_sections(self, known: set[Variable]) -> None:
        """In a section with no sign of matrices, a letter only guessed to be one is not."""
        sections = {
            link.statement.sentence.section
            for link in self._links
            if any(map(is_marked, link.statement.trees))
        }
        plain = (link for link in self._claims if link.statement.sentence.section not in sections)
        for _, run in groupby(plain, lambda link: link.first):
            chain = list(run)
            letters = self._cast.shapes.keys() & {
                v for k in chain for v in self._claims[k].variables
            }
            if letters and letters.isdisjoint(known) and chain[0].right.lexicon is self._lexicon:
                self._cast_apart(chain)

    def _kinds(self, stated: dict[Variable, Kind], terms: list[Term], claims: list[Claim]) -> Kinds:
        lexicon, survey = self._lexicon, self._lexicon.survey
        counters = {*survey.sizes, *map(Name, survey.indices), *lexicon.scalars, *lexicon.real}
        numbers = {name.symbol for name in counters} | {name.family for name in lexicon.data}
        kinds = Kinds(stated, numbers, terms)
        kinds.spread((c.lhs, c.rhs) for c in claims if c.relation is not Relation.INDEPENDENT)
        return kinds

    def _stated_kinds(self) -> Iterator[tuple[Variable, Kind]]:
        """The first for each letter holds."""
        for roles in self._roles:
            is_whole = is_capital(roles.design) and not is_family(roles.design)
            if roles is self._guess or (
                is_whole and name_of(roles.design) not in self._lexicon.data
            ):
                yield roles.design, Kind.MATRIX
                vectors = () if is_capital(roles.coefficients) else (*roles, roles.estimate)
                yield from ((vector, Kind.COLUMN) for vector in vectors)
        for variable, one in self._said:
            texts = [side.text for side in one.sides]
            is_column = "vector" in one.qualities or texts[1:] == ["1"]
            yield (
                variable,
                Kind.ROW if texts[:1] == ["1"] else Kind.COLUMN if is_column else Kind.MATRIX,
            )
        products = (part.args for term in self._terms for part in subterms(term) if part.is_Mul)
        designs = {name_of(design).letter.lower() for design in self._designs}
        for left, right in (pair for factors in products for pair in pairwise(factors)):
            if left.is_Indexed and right.is_Symbol and name_of(right).letter == "β":
                name = name_of(left.base)
                is_of_a_design = name.letter in designs and name not in self._lexicon.data
                if is_of_a_design or "bold" in name.accents:
                    yield left.base, Kind.ROW  # xᵢβ

    def _take_what_is_stated(self, inference: Inference) -> None:
        for roles in (
            r for r in self._roles if r.estimate in inference.shapes and not is_family(r.design)
        ):
            mean = multiply(roles.design, roles.coefficients)
            inference.attempt(Claim(roles.outcome, Relation.EQUAL, add(mean, roles.error)))
            inference.attempt(Claim(roles.estimate, Relation.EQUAL, roles.coefficients))
        for variable, one in self._said:
            shape, lengths, sides = (
                inference.shapes[variable],
                list(map(self._length, one.sides)),
                inference.sides.copy(),
            )
            fits = not lengths or (
                None not in lengths and sides.join_shapes(shape, Shape(*[*lengths, ONE][:2]))
            )
            if fits and (one.qualities <= {"vector", "random"} or sides.join(*shape)):
                inference.sides = sides

    def _length(self, node: Node) -> Term | None:
        if any(part.kind == "sup" for part in node.walk()):  # 9^{9^9} would be worked out
            return None
        try:
            return meanings(node, self._lexicon, Mode.GENERAL)[0].term
        except Unread:
            return None

    def _tie_to_the_sample(self, inference: Inference) -> None:
        """A vector is as long as its entries run, and a design has a row for each observation."""
        lexicon, survey, sides = self._lexicon, self._lexicon.survey, inference.sides
        for variable, shape in inference.shapes.items():
            name = unbold(name_of(variable))
            has_entries = name.family not in inference.shapes and (
                survey.lengths.get(name) or name in lexicon.data or name.barred in survey.means
            )
            if has_entries and sides.find(shape.columns) == ONE and not is_family(variable):
                sides.join(shape.rows, lexicon.length(name))
        for design in filter(inference.shapes.__contains__, self._designs):
            rows = sides.find(inference.shapes[design].rows)
            if isinstance(rows, Dummy):
                sides.join(rows, lexicon.size)
            elif rows.is_Symbol and not any(survey.ranges.values()):
                survey.size = name_of(rows)  # the longest side in the evaluator's worlds

    def _note_the_roles(self) -> None:
        cast = self._cast
        cast.models = {(link.at, link.sign.start) for link in self._models}
        cast.errors = {roles.error for roles in self._roles}
        whole = (r for r in self._roles if cast.shapes.keys() >= set(r) and not is_family(r.design))
        cast.roles = next((r for r in whole if cast.shapes[r.outcome].columns == ONE), None)
        means = (part for term in self._terms for part in subterms(term) if isinstance(part, E))
        averaged = [{v.name.lower() for v in variables_in(m) if v.name not in "ij"} for m in means]
        designs = cast.designs = list(
            dict.fromkeys([*self._designs, *(r.design for r in self._roles)])
        )
        cast.fixed_designs = [
            v for v in designs if v in cast.shapes and {v.name.lower()} not in averaged
        ]

    def _is_sure(
        self,
        link: Link,
        anchored: set[Variable],
        defined: set[Variable],
        inference: Inference,
        base: Sides,
    ) -> bool:
        """Whether the model, or the words just before it, fix the shapes that a link fails by."""
        claim, start = self._claims[link], link.statement.sentence.own.start
        times_stated = Counter(variable for variable, one in self._said if one.sides)
        nearby = {
            v
            for v, one in self._said
            if one.statement.sentence.own.stop >= start
            and one.statement.number < link.at
            and times_stated[v] == 1
        }
        letters = claim.variables & inference.shapes.keys()
        of_the_model = (
            defined | {v for v, count in times_stated.items() if count == 1}
            if letters & anchored
            else set()
        )
        gives_a_value = (
            link.previous is None and variable_of(claim.lhs) is not None and not claim.lhs.args
        )
        if (
            gives_a_value
            or link.statement.premise
            or self._follows_equal_sizes(link)
            or claim.holds_a(Blocks)
            or not letters <= anchored | nearby | of_the_model
        ):
            return False
        try:
            inference.fit(claim, base.copy())
        except Unread as error:
            return isinstance(error, Misfit) and not error.may_be_a_custom
        return False

    def _follows_equal_sizes(self, link: Link) -> bool:
        """As in “when p = n, …”."""
        sides = {side for shape in self._cast.shapes.values() for side in shape}
        return any(
            link.statement.sentence.paragraph.start <= other.at <= link.at
            and {claim.lhs, claim.rhs} <= sides
            for other, claim in self._claims.items()
        )

    def _cast_apart(self, chain: list[Link]) -> None:
        """Read a chain with shapes of its own, if it fits by itself."""
        claims = [self._claims[link] for link in chain]
        terms = [side for claim in claims for side in (claim.lhs, claim.rhs)]
        inference = Inference(self._kinds({}, terms, claims), set(designs_in(terms)))
        if not all(map(inference.attempt, claims)):
            return
        cast = Cast(rows=self._cast.rows)
        inference.finish(cast)
        stated = {v for v, _ in self._said if any(v in claim.variables for claim in claims)}
        if len(stated - cast.shapes.keys()) > 1:  # as numbers they would commute
            return
        self._cast.others.append(cast)
        lexicon, first = replace(self._lexicon, matrices=cast), chain[0].first
        links = [link for link in self._links if link.first is first]
        rows = {
            row: replace(row, lexicon=lexicon) for link in links for row in (link.left, link.right)
        }
        for link in links:
            link.left, link.right = rows[link.left], rows[link.right]
            link.doubt = link.doubt or "its letters have other shapes elsewhere in the note"
