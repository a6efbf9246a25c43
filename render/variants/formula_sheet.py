"""The named results of a setting, each with what it assumes."""

from collections.abc import Iterator, Mapping

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Definition
from proofs.claims.setting import Result, Setting
from render.model import Items, Math, Paragraph
from render.statements import fact_in_words, nodes_of
from render.summary import listing
from render.variants.section import Section, Showcase
from render.variants.shortening import customary_names
from render.words import Words


def formula_sheet(results: Mapping[str, Result], words: Words) -> Section:
    showcase, setting = Showcase(results, words), next(iter(results.values())).setting
    names = customary_names(setting)
    sums = [] if setting.has_matrices else [Paragraph(words.say("formulas_sums"), runs_on=True)]
    named = ((Math(nodes_of(name)),) for name in names)
    notation = listing("formulas_notation", [*_notation(setting, words), *named], words)
    statements = (block for name in results for block in showcase.show(name, names=names))
    return showcase.section(
        words["formulas"].format(setting=setting.name), (*sums, *notation, *statements)
    )


def _notation(setting: Setting, words: Words) -> Iterator[Items]:
    for fact in setting.meanings:
        if isinstance(fact, Definition):
            formula = (Math(nodes_of(Claim(fact.head, Relation.EQUAL, fact.body))),)
            named = fact_in_words(fact, words)
            yield words.say("labelled", label=named, text=formula) if fact.text else formula
