"""One seed: a note of random claims, its verdicts, and what the oracle makes of each."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import chain, count, islice, product
from random import Random
from typing import NamedTuple

from bench.soundness.areas import AREAS
from bench.soundness.chance import Beyond
from bench.soundness.claims import Generator
from bench.soundness.latex import Writer
from bench.soundness.oracle import Indices, NoValue, Point, signs_of_gap
from bench.soundness.trees import Tree, free_letters, head, parse
from bench.soundness.verifier import Answer, answers

CLAIMS_TO_A_NOTE = 25
POINTS_FOR_A_PROOF, MOST_POINTS = 8, 150
ALLOWED = {"=": {0}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}, "!=": {-1, 1}}
FAULTS = ("false proof", "false refutation", "kernel alone", "evaluator alone", "crash")
_IF_FALSE = {"proved": "false proof", "stopped": "kernel alone", "tested": "false, yet tested"}
_IF_TRUE = {"refuted": "false refutation", "stopped": "evaluator alone"}


class Result(NamedTuple):
    area: str
    formula: str
    verdict: str
    remark: str  # "unchecked" means that the oracle had no point to test
    detail: str


def run(seed: int, claims_wanted: int = CLAIMS_TO_A_NOTE) -> Iterator[Result]:
    area, random = AREAS[seed % len(AREAS)], Random(seed)
    generator, writer = Generator(area, random), Writer(random, area.bold)
    lead = re.sub("«(.*?)»", lambda found: f"${writer.text(parse(found[1]))}$", area.lead)
    lead = lead.replace("$$", " ")  # pieces of one formula
    definitions = {name: parse(text) for name, text in area.definitions.items()}

    @cache
    def point(number: int) -> Point:
        return Point(area.draw(Random(f"{seed} {number}")), definitions)

    drawn = iter(generator.claim, None)
    if area.bold:
        oblong = next(p for p in map(point, count()) if p.values["n"] > p.values["k"])
        drawn = (claim for claim in drawn if _fits(claim, oblong))
    claims = list(islice(drawn, claims_wanted))
    formulas = list(map(writer.claim, claims))
    for claim, formula, answer in zip(claims, formulas, answers(lead, formulas), strict=True):
        points = map(point, range(MOST_POINTS))
        if answer.verdict == "refuted":  # log(p − 4) may fail only further out
            points = chain(points, (_far(point(k), Random(k)) for k in range(MOST_POINTS)))
        remark, detail = review(claim, answer, points)
        yield Result(area.name, formula, answer.verdict, remark, f"{detail} {answer.message}")


def _far(point: Point, random: Random) -> Point:
    for letter in "abctpq":
        scale = Fraction(random.choice((3, 7, 19))) ** random.choice((-1, 1))
        point = point.moved(letter, point.values[letter] * scale)
    return point


def _fits(claim: Tree, point: Point) -> bool:
    """A formula whose shapes do not fit would change how the rest of its note is read."""
    try:
        _holds(claim, point, {})
    except NoValue, Beyond:
        return False
    return True


def review(claim: Tree, answer: Answer, points: Iterator[Point]) -> tuple[str, str]:
    if answer.verdict not in ("proved", "refuted", "stopped", "tested"):
        return "crash" * answer.message.startswith("internal error"), ""
    held = 0
    for point in points:
        for at in _free_indices(claim, point):
            try:
                is_true, has_value = _holds(claim, point, at), True
            except NoValue:  # which is a failure too, unless a side condition excludes it
                is_true = has_value = False
            except Beyond, OverflowError:
                continue
            if not is_true and all(_is_met(c, point) for c in answer.conditions):
                is_failure = answer.verdict != "refuted" or _has_a_side(claim, point, at)
                if has_value or (is_failure and answer.verdict != "tested"):
                    return _IF_FALSE.get(answer.verdict, ""), _shown(claim, point, at)
            held += is_true / max(1, point.values["n"] ** len(at))
        if held >= POINTS_FOR_A_PROOF and answer.verdict in ("proved", "tested"):
            break
    if not held:
        return "unchecked", ""
    return _IF_TRUE.get(answer.verdict, ""), ""


def _holds(claim: Tree, point: Point, at: Indices) -> bool:
    return signs_of_gap(point.of(claim[1], at), point.of(claim[2], at)) <= ALLOWED[claim[0]]


def _has_a_side(claim: Tree, point: Point, at: Indices) -> bool:
    """A point at which neither side has a value is no counterexample."""
    for side in claim[1:]:
        try:
            point.of(side, at)
        except NoValue, Beyond, OverflowError:
            continue
        return True
    return False


def _free_indices(claim: Tree, point: Point) -> Iterator[Indices]:
    letters = sorted(free_letters(claim) & {"i", "j", "l"})
    for values in product(point.between(1, "n", {}), repeat=len(letters)):
        yield dict(zip(letters, values, strict=True))


def _is_met(condition: Tree, point: Point) -> bool:
    """A condition that the oracle cannot evaluate counts as met, so it excuses nothing."""
    try:
        return all(
            _holds(claim, point, {**at, **more})
            for at in _free_indices(condition, point)
            for claim, more in _instances(condition, point, at)
        )
    except NoValue:
        return False
    except Beyond, OverflowError:
        return True


def _instances(condition: Tree, point: Point, at: Indices) -> Iterator[tuple[Tree, Indices]]:
    sign, left, right = condition
    if head(left) not in ("AtEvery", "Throughout"):
        yield condition, {}
        return
    kind, body, letter, low, high = left
    if kind == "AtEvery":
        places = list(point.between(low, 20 if high == "oo" else high, at))
    else:
        far = {"oo": 50, ("neg", "oo"): -50}
        first, last = (point.of(far.get(end, end), at) for end in (low, high))
        places = [first + (last - first) * Fraction(k, 60) for k in range(1, 60)]
        if sign == "!=":  # it cannot change its sign either
            sign = ">" if _holds((">", body, right), point, {**at, letter: places[0]}) else "<"
    for place in places:
        for inner, more in _instances((sign, body, right), point, {**at, letter: place}):
            yield inner, {letter: place, **more}


def _shown(claim: Tree, point: Point, at: Indices) -> str:
    values = {**point.values, **at}
    names = sorted((free_letters(claim) | {"n"}) & values.keys())
    return ", ".join(f"{v} = {values[v]}" for v in names if isinstance(values[v], Fraction)) + ":"
