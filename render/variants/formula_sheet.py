"""The named results of a setting, each with what it assumes."""

import re
from collections.abc import Iterator, Mapping

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Definition
from proofs.claims.setting import Result, Setting
from proofs.judge.claims import Bench
from render.checking import prove_result
from render.model import Bullets, Display, Item, Math, Paragraph, Strong, Text
from render.statements import fact_in_words, grounds_in_words, line_of, nodes_of
from render.variants.section import Section
from render.words import Words


def formula_sheet(results: Mapping[str, Result], words: Words) -> Section:
    bench, setting = Bench(), next(iter(results.values())).setting
    blocks: list[Item] = [
        Paragraph(words.say("formulas_notation"), runs_on=True),
        Bullets(tuple((entry,) for entry in _notation(setting, words))),
    ]
    for result in results.values():
        grounds = prove_result(result, bench)
        # The number in a title is that of an equation in a chapter, which is not on this sheet.
        title = words.translated(re.sub(r"^\(\d+\) ", "", result.title))
        blocks.append(Paragraph((Strong((Text(title),)),), runs_on=True))
        line = line_of(result.statement, "proved")
        blocks.append(Display((line,), grounds_in_words(grounds, words)))
    return Section(words["formulas"], tuple(blocks), proved=len(results))


def _notation(setting: Setting, words: Words) -> Iterator[Paragraph]:
    for fact in setting.meanings:
        if isinstance(fact, Definition):
            formula = (Math(nodes_of(Claim(fact.head, Relation.EQUAL, fact.body))),)
            named = fact_in_words(fact, words)
            yield Paragraph(
                words.say("labelled", label=named, text=formula) if fact.text else formula
            )
