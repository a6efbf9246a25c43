r"""Bold round a whole product, as in `\mathbf{X'X}`, belongs to each of its letters."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from proofs.syntax.tokens import Token


def distributed(tokens: list[Token]) -> list[Token]:
    """`\\mathbf{\\hat\\beta}` also becomes `\\hat{\\mathbf\\beta}`, so that both are one name."""
    found: list[Token] = []
    groups: list[Token | None] = []  # for each open brace, the bold command that it belongs to
    scripts: list[int] = []  # how many braces were open where each script began
    start = None
    for k, token in enumerate(tokens):
        before, after = tokens[k - 1] if k else None, tokens[k + 1 : k + 4]
        if token.text == "bold" and _starts_a_run(token, before, after):
            start = token.start
            if token.kind == "switch":
                groups[-1] = token._replace(kind="switch")
            continue
        if token.kind == "open" and token.text == "{":
            is_bold = (
                start is not None
                and before is not None
                and before.kind == "accent"
                and before.text == "bold"
            )
            scripts += [len(groups)] * (before is not None and before.kind == "script")
            groups.append(before if is_bold else None)
            if is_bold:
                continue
        elif token.kind == "close" and token.text == "}" and groups:
            command = groups.pop()
            scripts = [depth for depth in scripts if depth < len(groups)]
            if command and command.kind == "accent":
                found[-1] = found[-1]._replace(end=token.end)
                continue
        token = token if start is None else token._replace(start=start)
        start, is_script = None, scripts or (before is not None and before.kind == "script")
        if token.kind == "letter" and any(groups) and not is_script and token.text not in "σλ":
            found.append(token._replace(kind="accent", text="bold"))
        found.append(token)
    return found


def _starts_a_run(bold: Token, before: Token | None, after: list[Token]) -> bool:
    """One letter or digit in braces is left as it is."""
    texts = [token.text for token in after]
    if bold.kind == "switch":
        return before is not None and before.text == "{" and texts[1:2] != ["}"]
    is_an_argument = before is not None and before.kind in ("accent", "script", "frac", "root")
    return texts[:1] == ["{"] and "}" not in texts[1:3] and not is_an_argument
