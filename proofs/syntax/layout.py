"""Tokens of a formula → rows, without the environments and braces that only arrange them."""

from collections.abc import Iterator

from proofs.syntax.tokens import Token

ARRANGING = frozenset(
    """equation displaymath align aligned alignat alignedat flalign gather gathered eqnarray split
    multline""".split()
)
SYSTEMS = frozenset(
    "array matrix cases dcases rcases".split()
)  # unless they stand in an expression
_BEFORE_A_STATEMENT = ("row", "implies", "gap", "comma", "text", "colon", "align", "because")


def depths(tokens: list[Token]) -> Iterator[tuple[int, Token]]:
    """Each token with the number of brackets round it."""
    depth = 0
    for token in tokens:
        depth -= token.kind in ("close", "end") and depth > 0
        yield depth, token
        depth += token.kind in ("open", "begin")


def has_relation(tokens: list[Token]) -> bool:
    return any(depth == 0 and token.kind == "relation" for depth, token in depths(tokens))


def unclosed(tokens: list[Token]) -> int:
    return sum((token.kind == "open") - (token.kind == "close") for token in tokens)


def rows_of(tokens: list[Token]) -> list[list[Token]]:
    rows: list[list[Token]] = [[]]
    environments = braces = 0
    for token in _flattened(tokens):
        # Round brackets may stay open across rows; braces and environments hide their row breaks.
        environments += (token.kind == "begin") - (token.kind == "end")
        braces += (token.kind == "open" and token.text == "{") - (
            token.kind == "close" and token.text == "}"
        )
        if token.kind == "row" and environments <= 0 and braces <= 0:
            rows.append([])
        else:
            rows[-1].append(token)
    return [row for row in rows if any(token.kind not in ("align", "gap") for token in row)]


def _flattened(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    dropped: list[bool] = []
    wrapping = 0  # braces that were opened just to hold an arrangement
    for position, token in enumerate(tokens):
        if token.kind == "begin":
            opening = len(kept)
            while opening and kept[opening - 1].text in ("{", r"\{"):
                opening -= 1
            starts = not opening or kept[opening - 1].kind in _BEFORE_A_STATEMENT
            is_system = token.text in SYSTEMS and starts and _holds_relation(tokens, position)
            dropped.append(token.text in ARRANGING or is_system)
            if dropped[-1]:
                wrapping += sum(brace.text == "{" for brace in kept[opening:])
                kept[opening:] = [token._replace(kind="row")] if starts else []
                continue
        elif token.kind == "end" and dropped and dropped.pop():
            kept.append(token._replace(kind="row"))
            continue
        elif (
            kept
            and kept[-1].kind == "row"
            and (token.text == r"\}" or (token.text == "}" and wrapping))
        ):
            wrapping -= token.text == "}"
            continue
        kept.append(token)
    return kept


def _holds_relation(tokens: list[Token], begin: int) -> bool:
    for token in tokens[begin:]:
        if token.kind in ("relation", "end"):
            return token.kind == "relation"
    return False
