"""The commands that can be drawn. Whatever is not listed here never reaches TeX or Typst."""

from proofs.claims.alphabet import GREEK

# Each entry is a character and its spellings. The first spelling is the one that is written.
_ENTRIES = {
    "letter": " ".join(f"{letter}\\{name}" for name, letter in GREEK.items())
    + r" ς\varsigma ϖ\varpi Υ\Upsilon ı\imath ȷ\jmath",
    "relation": r"""== <<\lt >>\gt ::\colon ≠\ne\neq ≤\le\leq\leqslant\leqq ≥\ge\geq\geqslant\geqq
        ≡\equiv ≜\triangleq ≐\doteq ∼\sim\thicksim ≈\approx ≃\simeq ≅\cong ≊\approxeq ∝\propto
        ≪\ll ≫\gg ⊥\perp\bot ∣\mid ∥\parallel ∈\in ∉\notin ⊂\subset ⊆\subseteq ⊃\supset
        ⊇\supseteq ≺\prec ≻\succ ⪯\preceq ⪰\succeq →\to\rightarrow ←\gets\leftarrow
        ↔\leftrightarrow ⟶\longrightarrow ⟵\longleftarrow ↦\mapsto ⇝\leadsto ⇒\Rightarrow
        ⇐\Leftarrow ⇔\Leftrightarrow ⟹\Longrightarrow\implies ⟸\Longleftarrow\impliedby
        ⟺\Longleftrightarrow\iff ↑\uparrow ↓\downarrow ∴\therefore ∵\because""",
    "operator": r"""++ −- ±\pm ∓\mp ×\times ⋅\cdot\cdotp ∗*\ast ÷\div ∘\circ ∙\bullet ⋆\star
        ⊗\otimes ⊕\oplus ⊙\odot ∩\cap ∪\cup ∖\setminus ∧\land\wedge ∨\lor\vee""",
    "open": r"(( [[\lbrack {\{\lbrace ⟨\langle ⌊\lfloor ⌈\lceil",
    "close": r")) ]]\rbrack }\}\rbrace ⟩\rangle ⌋\rfloor ⌉\rceil",
    "punctuation": ",, ;;",
    "big": r"∑\sum ∏\prod ∫\int ∬\iint ⋃\bigcup ⋂\bigcap",
    "symbol": r"""..  //\slash !! ?? ||\vert\lvert\rvert ‖\|\Vert\lVert\rVert %\% #\# &\& $\$ _\_
        ∂\partial ∞\infty\infin ∇\nabla ⊤\top\intercal ′\prime ∀\forall ∃\exists ¬\neg\lnot
        ∅\emptyset\varnothing …\ldots\dots\dotsc ⋯\cdots\dotsb ⋮\vdots ⋱\ddots †\dagger
        □\square\Box ■\blacksquare ✓\checkmark △\triangle √\surd""",
}

KINDS: dict[str, str] = {}  # of each character
LATEX: dict[str, str] = {}  # how each character is written
CHARACTERS: dict[str, str] = {}  # of each spelling
for _kind, _entries in _ENTRIES.items():
    for _entry in _entries.split():
        _plain, *_commands = _entry[1:].split("\\")
        _spellings = [*filter(None, [_plain]), *(f"\\{command}" for command in _commands)]
        KINDS[_entry[0]], LATEX[_entry[0]] = _kind, _spellings[0]
        CHARACTERS |= dict.fromkeys([_entry[0], *_spellings], _entry[0])
CHARACTERS |= dict(zip("＝＜＞（）＋－–·，、；。：µ", "=<>()+−−⋅,,;.:μ", strict=True))
CHARACTERS |= {"<=": "≤", ">=": "≥", "...": "…"}

# Signs of several characters, each with its LaTeX.
COMPOUNDS = {"≔": ":=", "≕": "=:", "⫫": r"\perp\!\!\!\perp"}
KINDS |= dict.fromkeys(COMPOUNDS, "relation")
LATEX |= {sign: rf"\mathrel{{{latex}}}" for sign, latex in COMPOUNDS.items()}
CHARACTERS |= {sign: sign for sign in COMPOUNDS}
CHARACTERS |= {":=": "≔", r"\coloneqq": "≔", "=:": "≕", r"\eqqcolon": "≕"}
CHARACTERS |= dict.fromkeys((r"\indep", r"\independent", r"\Perp"), "⫫")

SPACES = {r"\!": -0.17, r"\,": 0.17, r"\:": 0.22, r"\;": 0.28, "\\ ": 0.33, r"\quad": 1.0}  # in em
SPACES[r"\qquad"] = 2.0
SPACE_SPELLINGS = {name: name for name in SPACES} | {
    "~": "\\ ",
    r"\>": r"\:",
    r"\space": "\\ ",
    r"\enspace": "\\ ",
    r"\thinspace": r"\,",
}

ACCENTS = {  # each with its combining character
    "hat": "\u0302",
    "widehat": "\u0302",
    "bar": "\u0304",
    "tilde": "\u0303",
    "widetilde": "\u0303",
    "check": "\u030c",
    "dot": "\u0307",
    "ddot": "\u0308",
    "vec": "\u20d7",
}
FONTS = {  # each with its name in Unicode's mathematical alphabets
    "mathrm": "",
    "mathit": "ITALIC",
    "mathbf": "BOLD",
    "boldsymbol": "BOLD ITALIC",
    "mathbb": "DOUBLE-STRUCK",
    "mathcal": "SCRIPT",
    "mathsf": "SANS-SERIF",
    "mathtt": "MONOSPACE",
}
FRAMES = ("overline", "underline", "overbrace", "underbrace", "boxed", "cancel")
SYNONYMS = {
    **dict.fromkeys(("dfrac", "tfrac", "cfrac", "nicefrac"), "frac"),
    **dict.fromkeys(("dbinom", "tbinom"), "binom"),
    **dict.fromkeys(("bm", "pmb", "mathbfit"), "boldsymbol"),
    **dict.fromkeys(("bcancel", "xcancel"), "cancel"),
    "widebar": "overline",
    "mathscr": "mathcal",
    "stackrel": "overset",
}
SWITCHES = {"rm": "mathrm", "bf": "mathbf", "it": "mathit", "sf": "mathsf", "cal": "mathcal"}
FUNCTIONS = frozenset("arcsin arccos arctan sinh cosh tanh cot sec csc dim gcd ker lg".split())
WORDS_WITH_LIMITS = frozenset("lim plim limsup liminf min max sup inf argmin argmax".split())

# environment → its columns (repeated as needed), and its brackets
GRIDS = {
    "matrix": ("c", "", ""),
    "smallmatrix": ("c", "", ""),
    "pmatrix": ("c", "(", ")"),
    "bmatrix": ("c", "[", "]"),
    "Bmatrix": ("c", "{", "}"),
    "vmatrix": ("c", "|", "|"),
    "Vmatrix": ("c", "‖", "‖"),
    "cases": ("l", "{", ""),
    "dcases": ("l", "{", ""),
    "rcases": ("l", "", "}"),
}

MARKS = {  # what stands over the sign of a step
    "proved": "✓",
    "tested": "∘",
    "given": "△",
    "doubtful": "!",
    "unchecked": "?",
    "refuted": "×",
}
COLOURS = {
    "proved": "3B7A57",
    "tested": "1F4E8C",
    "given": "666666",
    "doubtful": "A85F00",
    "unchecked": "666666",
    "refuted": "B3261E",
}
