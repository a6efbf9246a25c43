"""Trees as LaTeX, in a spelling drawn at random. Brackets leave each formula one reading."""

from random import Random

from bench.soundness.trees import Tree, head

SUM, SIGNED, PRODUCT, POWER, ATOM = range(5)  # how tightly a printed term holds together
GREEK = {"alpha", "beta", "mu", "sigma", "theta", "pi", "eps"}
REACHING = ("Sum", "Prod", "Others", "Pairs", "D", "Grad", "Lim", "Int")  # over what follows
RELATIONS = {"<=": (r"\le", r"\leq"), ">=": (r"\ge", r"\geq")}
CALLS = {
    "E": ("E", r"\mathbb{E}", r"\operatorname{E}", r"\mathrm{E}"),
    "Var": ("Var", r"\operatorname{Var}", r"\mathrm{Var}", r"\text{Var}", r"{\rm Var}"),
    "Cov": ("Cov", r"\operatorname{Cov}", r"\mathrm{Cov}", r"\text{cov}"),
    "log": (r"\log", r"\ln"),
    "Gamma": (r"\Gamma",),
    "Beta": ("B", r"\mathrm{B}"),
    "tr": (r"\operatorname{tr}", r"\mathrm{tr}", r"\text{tr}"),
    **{name: (f"\\{name}",) for name in ("sin", "cos", "sinh", "cosh", "det", "exp")},
}


class Writer:
    """One author: the letters keep their spelling through a note, and the rest varies."""

    def __init__(self, random: Random, bold: str = "") -> None:
        self._pick = random.choice
        self._bar = random.choice((r"\bar{%s}", r"\bar %s", r"\overline{%s}"))
        self._hat = random.choice((r"\hat{%s}", r"\hat %s", r"\widehat{%s}"))
        self._transpose = random.choice(("'", "^T", r"^\top", r"^{\mathsf{T}}", r"^\prime"))
        self._dot = random.choice((r"\cdot", r"\bullet", "."))
        self._bold = random.choice(("%s", r"\mathbf{%s}", r"\boldsymbol{%s}"))
        self._matrices = set(bold)

    def claim(self, tree: Tree) -> str:
        sign = self._pick(RELATIONS.get(tree[0], tree[:1]))
        return f"{self.text(tree[1])} {sign} {self.text(tree[2])}"

    def text(self, tree: Tree) -> str:
        return self._printed(tree)[0]

    def name(self, name: str) -> str:
        if name.endswith(("bar", "hat")):
            return (self._bar if name.endswith("bar") else self._hat) % self.name(name[:-3])
        if name in self._matrices:
            return self._bold % name
        return {"oo": r"\infty", "eps": r"\varepsilon"}.get(name, "\\" * (name in GREEK) + name)

    def _bracketed(self, text: str) -> str:
        return self._pick(("(%s)", "(%s)", r"\left(%s\right)", r"\big(%s\big)")) % text

    def _tight(self, tree: Tree, least: int, is_last: bool = True) -> str:
        text, level = self._printed(tree)
        is_loose = level < least or (not is_last and _reaches_on(tree))
        return self._bracketed(text) if is_loose else text

    def _printed(self, tree: Tree) -> tuple[str, int]:
        if not isinstance(tree, tuple):
            return self.name(str(tree)), ATOM
        text, tight, pick = self.text, self._tight, self._pick
        match tree:
            case ("+" | "-" as sign, left, right):
                is_a_row_of_sums = head(right) == "Sum" and head(left) == "Sum"
                before = tight(left, SUM, is_a_row_of_sums and left[2] == right[2])
                return f"{before} {sign} {tight(right, PRODUCT)}", SUM
            case ("neg", inner):
                return f"-{tight(inner, PRODUCT)}", SIGNED
            case ("*" | "@" as sign, left, right):
                first, second = tight(left, PRODUCT, False), tight(right, PRODUCT)
                # a(b + c) may be a call, and 2 ⅓ a mixed number.
                is_unclear = second[0].isdigit() or (first[-1].isdigit() and "frac" in second[:7])
                is_unclear |= first[-1] not in ")0123456789" and _opens(second) and sign == "*"
                joints = (r" \cdot ",) if is_unclear else (" ", " ", r"\, ", r" \cdot ")
                return first + (" " if sign == "@" else pick(joints)) + second, PRODUCT
            case ("/", top, bottom):
                if pick(range(6)) == 0:
                    return f"{tight(top, POWER, False)}/{tight(bottom, POWER, False)}", SUM
                fraction = pick((r"\frac", r"\frac", r"\dfrac", r"\tfrac"))
                return f"{fraction}{{{text(top)}}}{{{text(bottom)}}}", PRODUCT
            case ("^", base, exponent):
                return f"{tight(base, ATOM)}^{self._script(text(exponent))}", POWER
            case ("_", name, *indices):
                return self._entry(name, list(map(text, indices))), ATOM
            case ("grand", name):
                return f"{self._bar % name}_{{{self._dot} {self._dot}}}", ATOM
            case ("group", name, index):
                return f"{self._bar % name}_{{{text(index)} {self._dot}}}", ATOM
            case ("sqrt", inner):
                return rf"\sqrt{{{text(inner)}}}", POWER
            case ("abs", inner):
                return rf"\left|{text(inner)}\right|", ATOM
            case ("exp", inner) if pick((True, False)):
                return f"e^{{{text(inner)}}}", POWER
            case ("fact", inner):
                return f"{tight(inner, ATOM)}!", POWER
            case ("binom", top, bottom):
                return pick((r"\binom{%s}{%s}", r"{%s \choose %s}")) % (
                    text(top),
                    text(bottom),
                ), ATOM
            case ("T", inner):
                return tight(inner, ATOM) + self._transpose + " ", POWER
            case ("inv", inner):
                return tight(inner, ATOM) + "^{-1}", POWER
            case ("I", size):
                return f"{self._bold % 'I'}_{size}", ATOM
            case ("num", inner):
                return self._bracketed(text(inner)), ATOM
            case ("block", *cells):
                rows = " & ".join(map(text, cells[:2])), " & ".join(map(text, cells[2:]))
                kind = pick(("bmatrix", "pmatrix"))
                return rf"\begin{{{kind}}} {rows[0]} \\ {rows[1]} \end{{{kind}}}", ATOM
            case (kind, body, *rest) if kind in REACHING:
                return self._big(kind, body, list(map(text, rest))), PRODUCT
        inside = ", ".join(map(text, tree[1:]))
        is_square = tree[0] in ("E", "Var", "Cov") and pick((True, False))
        brackets = f"[{inside}]" if is_square else self._bracketed(inside)
        return pick(CALLS[tree[0]]) + brackets, POWER

    def _script(self, text: str) -> str:
        return f"{text} " if len(text) == 1 and self._pick((True, False)) else f"{{{text}}}"

    def _entry(self, name: str, indices: list[str]) -> str:
        joint = "" if all(len(index) == 1 for index in indices) else ","
        return f"{self.name(name)}_{self._script(joint.join(indices))}".strip()

    def _big(self, kind: str, body: Tree, rest: list[str]) -> str:
        inner, letter = self._tight(body, POWER if kind == "Prod" else PRODUCT), rest[0]
        if kind in ("D", "Grad"):
            d = self._pick((r"\partial ", "d")) if kind == "D" else r"\partial "
            return rf"\frac{{{d}}}{{{d}{letter}}} {self._bracketed(self.text(body))}"
        if kind == "Lim":
            return rf"\lim_{{{letter} \to {rest[1]}}} {inner}"
        if kind == "Int":
            d = self._pick((r"\,d", r"\, \mathrm{d}", " d"))
            inner = self._tight(body, PRODUCT, False)
            return rf"\int_{{{rest[1]}}}^{{{rest[2]}}} {inner} {d}{letter}"
        if kind in ("Others", "Pairs"):
            sign = "<" if kind == "Pairs" else self._pick((r"\ne", r"\neq"))
            limit = "^n" if kind == "Others" and self._pick((True, False)) else ""
            return rf"\sum_{{{letter} {sign} {rest[1]}}}{limit} {inner}"
        sign = (r"\sum" if kind == "Sum" else r"\prod") + self._pick(("", "", r"\limits"))
        return f"{sign}_{{{letter}={rest[1]}}}^{self._script(rest[2])} {inner}"


def _opens(text: str) -> bool:
    return text.startswith(("(", r"\left(", r"\big("))


def _reaches_on(tree: Tree) -> bool:
    if head(tree) in ("+", "-", "*", "@", "neg"):
        return _reaches_on(tree[-1])
    return head(tree) in REACHING
