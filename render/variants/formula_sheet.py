"""The named results of a setting, each with what it assumes."""

import re
from collections.abc import Iterator, Mapping

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Definition
from proofs.claims.setting import Result, Setting
from proofs.judge.claims import Bench
from render.checking import prove_result
from render.model import Bullets, Display, Item, Math, Paragraph, Strong, Text
from render.premises import Premises
from render.statements import fact_in_words, line_of, nodes_of
from render.variants.section import Section
from render.words import Words


def formula_sheet(results: Mapping[str, Result], words: Words) -> Section:
    bench, setting = Bench(), next(iter(results.values())).setting
    grounds = {name: prove_result(result, bench) for name, result in results.items()}
    premises = Premises(grounds.values(), words)
    blocks: list[Item] = [
        Paragraph(words.say("formulas_notation"), runs_on=True),
        Bullets(tuple((entry,) for entry in _notation(setting, words))),
        Paragraph(words.say("summary_assumptions"), runs_on=True),
        Bullets(tuple((Paragraph(said),) for said in premises.introduce_all().values())),
    ]
    for name, result in results.items():
        # The number in a title is that of an equation in a chapter, which is not on this sheet.
        title = (Strong((Text(words.translated(re.sub(r"^\(\d+\) ", "", result.title))),)),)
        heading = words.joined(filter(None, [title, premises.cite(grounds[name])]), "stop")
        blocks += [
            Paragraph(heading, runs_on=True),
            Display((line_of(result.statement, "proved"),)),
        ]
    return Section(words["formulas"], tuple(blocks), proved=len(results))


def _notation(setting: Setting, words: Words) -> Iterator[Paragraph]:
    for fact in setting.meanings:
        if isinstance(fact, Definition):
            formula = (Math(nodes_of(Claim(fact.head, Relation.EQUAL, fact.body))),)
            named = fact_in_words(fact, words)
            yield Paragraph(
                words.say("labelled", label=named, text=formula) if fact.text else formula
            )
