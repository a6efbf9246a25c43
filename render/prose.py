"""A note's text → blocks. The verifier's formulas are cut out first, and set in their places."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from proofs.documents.document import Formula
from proofs.documents.front_matter import FRONT_MATTER
from proofs.documents.macros import DEFINING
from render import model
from render.formulas.width import width
from render.model import CannotRender, Item, Items, Paragraph, Text
from render.pictures import NoPicture, read_picture
from render.setter import Setter, quarto_label

MARKDOWN, PLAIN_TEXT = (".md", ".markdown", ".qmd", ".rmd"), (".txt", "")
WIDEST_INLINE = 24  # em; a part of a formula that is wider, and cannot break, is displayed

# Noncharacters: no text has them, so they can stand round the number of a formula.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_UNPRINTABLE = re.compile(f"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufeff{_OPEN}{_CLOSE}]")
# Comments, the fences of divisions, and definitions of macros, unless they stand in code.
_HIDDEN = re.compile(
    rf"""(?P<code>^[ \t>]*(?P<fence>```+|~~~+).*?^[ \t>]*(?P=fence)
        |(?P<ticks>`+)(?:(?!\n\s*\n).)+?(?P=ticks))
    |^[ \t]*<!--(?:(?!-->).)*-->[ \t]*\n|<!--.*?-->|^:::[^\n]*
    |(?P<dollars>\$\$?)\s*{DEFINING}[^$]*(?P=dollars)|\\[(\[]\s*{DEFINING}.*?\\[)\]]
    |^[ \t]*{DEFINING}[^\n{_OPEN}]*""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_IN_TEXT = re.compile(
    rf"""{_OPEN}(?P<formula>\d+){_CLOSE}
    |(?<![A-Za-z0-9])[(（](?P<number>[\w.*'-]{{1,12}})[)）]
    |\(?\\(?:eq|@)?ref[{{(](?P<label>[^{{}}()]+)[}})](?:(?<=\}})\))?|@(?P<quarto>eq-[\w-]*\w)""",
    re.VERBOSE,
)
_UNSHOWN_CHUNK = re.compile(r"\A\{.*\b(?:echo|include) *= *F|\n#\| *(?:echo|include): *false")
_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
_WIDE = re.compile("[\u3000-\u9fff\uff00-\uffef]")


@dataclass(frozen=True)
class _Break(Item):
    """The end of a line, or of a paragraph."""

    ends_paragraph: bool


def check_format(path: str) -> None:
    if Path(path).suffix.lower() not in (*MARKDOWN, *PLAIN_TEXT):
        kinds = ", ".join(filter(None, (*MARKDOWN, *PLAIN_TEXT)))
        raise CannotRender(f"{path}: only Markdown and plain text can be rendered ({kinds})")


def blocks_of(setter: Setter, remarks: Callable[[Formula], Items] = lambda _: ()) -> Items:
    """`remarks` gives the blocks that go after a formula."""
    document = setter.checked.note.document
    if document.included:
        raise CannotRender(f"{document.source.path} includes other notes: render each on its own")
    return _Reader(setter, remarks).read()


class _Reader:
    def __init__(self, setter: Setter, remarks: Callable[[Formula], Items]) -> None:
        self._setter, self._remarks = setter, remarks
        self._source = setter.checked.note.document.source
        self._formulas = setter.checked.formulas
        self._unset = set(self._formulas)
        self._at = 0  # in the file: the start of the last formula
        self._pending: list[Item] = []  # remarks that wait for the end of the paragraph
        # With no blank line anywhere, the author has put each paragraph on a line.
        self._line_is_paragraph = not re.search(r"\n\s*\n", self._source.text.strip())
        is_markdown = Path(self._source.path).suffix.lower() in MARKDOWN
        options = {"html": False, "typographer": True}
        self._parser = MarkdownIt("commonmark" if is_markdown else "zero", options)
        self._parser.enable(["table", "smartquotes"] if is_markdown else ["newline"])

    def read(self) -> Items:
        blocks = self._blocks(self._parse(_HIDDEN.sub(lambda m: m["code"] or "", self._masked())))
        for formula in sorted(self._unset, key=lambda unset: unset.span.start):
            if self._setter.checked.steps_in(formula):
                raise CannotRender(
                    f"{self._source.path}:{formula.span.line}: this formula stands where Markdown "
                    "prints nothing, such as in a link's address or past a table's last column"
                )
        return blocks

    def _parse(self, text: str) -> list[SyntaxTreeNode]:
        return SyntaxTreeNode(self._parser.parse(text)).children

    def _masked(self) -> str:
        text = self._source.text
        matter = FRONT_MATTER.match(text)
        pieces, done = [], matter.end() if matter else 0
        for number, formula in enumerate(self._formulas):
            pieces += [_UNPRINTABLE.sub("", text[done : formula.span.start])]
            pieces += [f"{_OPEN}{number}{_CLOSE}", "\n" * formula.span.text.endswith("\n")]
            label = quarto_label(formula)
            done = label.end() if label else formula.span.end
        return re.sub(r"\r\n?", "\n", "".join(pieces) + _UNPRINTABLE.sub("", text[done:]))

    def _blocks(self, nodes: Iterable[SyntaxTreeNode]) -> Items:
        blocks: list[Item] = []
        for node in nodes:
            for block in self._block(node):
                if isinstance(block, model.Display | model.Bullets) and blocks:
                    last = blocks[-1]
                    blocks[-1] = (
                        replace(last, runs_on=True) if isinstance(last, Paragraph) else last
                    )
                blocks.append(block)
            blocks += self._take_pending()
        return tuple(blocks)

    def _take_pending(self) -> list[Item]:
        pending, self._pending = self._pending, []
        return pending

    def _block(self, node: SyntaxTreeNode) -> Iterator[Item]:
        match node.type:
            case "paragraph":
                yield from self._paragraphs(node.children[0])
            case "heading":
                yield model.Heading(int(node.tag[1]), self._line(node.children[0]))
            case "bullet_list":
                yield model.Bullets(tuple(self._blocks(entry.children) for entry in node.children))
            case "ordered_list":
                for run in _counting_up(node.children):
                    entries = tuple(self._blocks(entry.children) for entry in run)
                    yield model.Bullets(entries, int(run[0].info))
            case "blockquote":
                yield model.Quote(self._blocks(node.children))
            case "code_block" | "fence" if _OPEN in node.content:  # an indented formula
                yield from self._blocks(self._parse(re.sub(r"(?m)^[ \t]+", "", node.content)))
            case "code_block" | "fence" if not _UNSHOWN_CHUNK.search(
                f"{node.info}\n{node.content}"
            ):
                yield model.Listing(tuple(node.content.expandtabs(4).splitlines()))
            case "table":
                yield self._table(node)
            case "hr":
                yield model.Rule()

    def _table(self, table: SyntaxTreeNode) -> model.Table:
        rows = [row.children for part in table.children for row in part.children]
        styles = (str(cell.attrs.get("style", "text-align:left")) for cell in rows[0])
        columns = "".join(style.removeprefix("text-align:")[0] for style in styles)
        head, *body = (tuple(self._line(cell.children[0]) for cell in row) for row in rows)
        return model.Table(columns, head, tuple(body))

    def _paragraphs(self, inline: SyntaxTreeNode) -> Iterator[Item]:
        """A display or a picture parts the text round it."""
        run: list[Item] = []
        for item in self._inlines(inline.children, may_display=True):
            if isinstance(item, model.Display | model.Picture) or item == _Break(True):
                yield from _paragraph(run)
                yield from [] if isinstance(item, _Break) else [item]
                yield from self._take_pending()
                run = []
            else:
                run.append(item)
        yield from _paragraph(run)

    def _line(self, parent: SyntaxTreeNode) -> Items:
        return _with_spaces(list(self._inlines(parent.children, may_display=False)))

    def _inlines(self, nodes: Iterable[SyntaxTreeNode], may_display: bool) -> Iterator[Item]:
        for node in nodes:
            match node.type:
                case "softbreak" | "hardbreak":
                    yield _Break(self._line_is_paragraph or node.type == "hardbreak")
                case "code_inline" if _OPEN not in node.content:
                    yield model.Code(node.content)
                case "em":
                    yield model.Emphasis(self._line(node))
                case "strong":
                    yield model.Strong(self._line(node))
                case "link" if _LINK.match(address := str(node.attrs["href"])):
                    yield model.Link(self._line(node), address)
                case "link":
                    yield from self._line(node)
                case "image":
                    yield from self._picture(node, may_display)
                case _:
                    yield from self._text(node.content, may_display)

    def _picture(self, node: SyntaxTreeNode, may_display: bool) -> Iterator[Item]:
        address, caption = str(node.attrs["src"]), self._line(node)
        description = "".join(item.text for item in caption if isinstance(item, Text))
        try:
            picture = read_picture(address, description, self._source)
        except NoPicture as reason:
            self._setter.warnings.append(
                f"{self._source.path}: the picture {address} is left out: {reason}"
            )
            yield from (Text("["), *(caption or [Text(address)]), Text("]"))
            return
        if may_display:
            yield picture
        else:
            self._pending.append(picture)
        yield from [model.Emphasis(caption)] if caption else []

    def _text(self, text: str, may_display: bool) -> Iterator[Item]:
        done = 0
        for match in _IN_TEXT.finditer(text):
            yield Text(text[done : match.start()])
            done = match.end()
            if match["formula"] and int(match["formula"]) < len(self._formulas):
                yield self._formula(self._formulas[int(match["formula"])], may_display)
                continue
            name = match["number"] or match["label"] or match["quarto"] or ""
            found = self._setter.numbering.find(name, self._at)
            if found is None and not match["number"]:
                self._setter.warn(self._at, f"after this line, {match[0]} refers to no equation")
            yield found or Text(match[0])
        yield Text(text[done:])

    def _formula(self, formula: Formula, may_display: bool) -> Item:
        self._unset.discard(formula)
        self._at = formula.span.start
        self._pending += self._remarks(formula)
        inline = self._setter.inline(formula)
        is_wide = any(width([node]) > WIDEST_INLINE for node in inline.nodes)
        if not (formula.display or is_wide):
            return inline
        if may_display:
            return self._setter.display(formula)
        self._pending.insert(0, self._setter.display(formula))
        return Text("")


def _counting_up(entries: list[SyntaxTreeNode]) -> Iterator[list[SyntaxTreeNode]]:
    """Where the author's numbers start again, so does the list. Markdown would count on."""
    starts = [k for k, (a, b) in enumerate(pairwise(entries), 1) if int(b.info) < int(a.info)]
    for start, end in pairwise([0, *starts, len(entries)]):
        yield entries[start:end]


def _paragraph(run: list[Item]) -> Iterator[Paragraph]:
    content = list(_with_spaces(run))
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        if content and isinstance(edge := content[end], Text):
            content[end] = Text(strip(edge.text))
    if any(item != Text("") for item in content):
        yield Paragraph(tuple(content))


def _with_spaces(items: list[Item]) -> Items:
    """Join neighbouring text. The end of a line is a space, except between Chinese characters."""
    joined: list[Item] = []
    for is_text, run in groupby(items, lambda item: isinstance(item, Text | _Break)):
        if is_text:
            text = "".join(item.text if isinstance(item, Text) else "\n" for item in run)
            text = re.sub(f"(?<={_WIDE.pattern})\n(?={_WIDE.pattern})", "", text)
            joined.append(Text(text.replace("\n", " ")))
        else:
            joined += run
    return tuple(item for item in joined if item != Text(""))
