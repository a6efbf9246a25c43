"""The many ways to write one thing in LaTeX, as tables."""


def _table(rows: dict[str, str]) -> dict[str, str]:
    return {spelling: meaning for meaning, row in rows.items() for spelling in row.split()}


RELATIONS = _table(
    {
        "=": r"= ＝ \equiv ≡",
        ":=": r":= \coloneqq \triangleq \doteq ≔",
        "=:": r"=: \eqqcolon",
        "≠": r"\ne \neq ≠ !=",
        "<": r"< \lt ＜",
        ">": r"> \gt ＞",
        "≤": r"\le \leq \leqslant \leqq ≤ <=",
        "≥": r"\ge \geq \geqslant \geqq ≥ >=",
        "~": r"\sim \thicksim ∼",
        "⊥": r"\perp \bot \indep \independent \Perp ⊥ ⫫",
        "≈": r"\approx \simeq \cong \approxeq ≈",
        "∝": r"\propto ∝",
        "→": r"\to \rightarrow \longrightarrow \xrightarrow \mapsto \leadsto →",
        "∈": r"\in \notin \subset \subseteq \supset \supseteq ∈",
    }
)

# kind → canonical text → spellings
MARKS = {
    "open": _table(
        {"(": "( （", "[": r"[ \lbrack", r"\{": r"\{ \lbrace", "⟨": r"\langle", "{": "{"}
    ),
    "close": _table(
        {")": ") ）", "]": r"] \rbrack", r"\}": r"\} \rbrace", "⟩": r"\rangle", "}": "}"}
    ),
    "sign": _table({"+": "+ ＋", "-": "- − – －", "±": r"\pm ±", "∓": r"\mp ∓"}),
    "times": _table({"·": r"\cdot \times * \ast \cdotp × · ⋅"}),
    "slash": _table({"/": r"/ \div ÷ \slash"}),
    "script": _table({"^": "^", "_": "_"}),
    "postfix": _table({"'": "' ’ ′", "!": "!", "%": r"\%"}),
    "bar": _table(
        {"|": r"| \vert \lvert \rvert", "∣": r"\mid", "‖": r"\| \Vert \lVert \rVert \parallel ‖"}
    ),
    "choose": _table({"binom": r"\choose"}),
    "comma": _table({",": ", ， 、", ";": "; ；"}),
    "stop": _table({".": ". 。"}),
    "colon": _table({":": r": ： \colon"}),
    "dots": _table({"…": r"... … ⋯ \dots \ldots \cdots \dotsc \dotsb \vdots \ddots"}),
    "align": _table({"&": "&"}),
    "row": _table({"\\\\": r"\\ \cr \newline"}),
    "gap": _table({" ": r"\quad \qquad"}),
    "implies": _table(
        {
            "⇒": r"\Rightarrow \implies \Longrightarrow \therefore ⇒ ∴",
            "⇔": r"\Leftrightarrow \iff \Longleftrightarrow ⇔",
        }
    ),
    "because": _table({"⇐": r"\gets \leftarrow \Leftarrow \longleftarrow \impliedby \because ← ∵"}),
    "accent": _table(
        {
            "hat": r"\hat \widehat",
            "bar": r"\bar \overline \widebar",
            "tilde": r"\tilde \widetilde",
            "check": r"\check",
            "dot": r"\dot",
            "ddot": r"\ddot",
            "bold": r"\mathbf \boldsymbol \bm \pmb \vec \mathbfit",
        }
    ),
    "big": _table(
        {"sum": r"\sum ∑", "prod": r"\prod ∏", "int": r"\int ∫", "iint": r"\iint ∬", "lim": r"\lim"}
    ),
    "frac": _table(
        {"frac": r"\frac \dfrac \tfrac \cfrac \nicefrac", "binom": r"\binom \dbinom \tbinom"}
    ),
    "root": _table({"sqrt": r"\sqrt √"}),
    "brace": _table({"brace": r"\underbrace \overbrace"}),
    "wrapper": _table({"wrapper": r"\cancel \bcancel \xcancel \boxed \underline \mathop \smash"}),
    "symbol": _table(
        {
            "∂": r"\partial ∂",
            "∞": r"\infty \infin ∞",
            "∇": r"\nabla",
            "⊤": r"\top \intercal",
            "′": r"\prime",
            "⋆": r"\star",
            "•": r"\bullet •",
            "∘": "∘",
            "∩": r"\cap ∩",
            "∪": r"\cup ∪",
            "∖": r"\setminus",
            "∅": r"\emptyset \varnothing ∅",
            "⊗": r"\otimes ⊗",
        }
    ),
    "text": _table({"for all": r"\forall ∀", "and": r"\land \wedge", "or": r"\lor \vee"}),
}

IGNORED = frozenset(
    r"""\left \right \middle \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \biggl \biggr \Biggl
    \Biggr \bigm \Bigm \biggm \Biggm \, \; \: \! \> ~
    \displaystyle \textstyle \scriptstyle \limits \nolimits
    \nonumber \notag \pause \hline \small \large \Large \footnotesize \normalsize \it \cal
    \enspace \thinspace \space \qedhere \allowbreak \hfill \relax \scriptsize \tiny""".split()
)
IGNORED_WITH_ARGUMENT = frozenset(
    r"\label \color \textcolor \phantom \hphantom \vphantom \vspace \tag".split()
)
TEXT = frozenset(
    r"\text \textrm \textit \textbf \textsf \texttt \textnormal \mbox \intertext".split()
)
FONTS = frozenset(
    r"\mathrm \operatorname \mathbb \mathcal \mathsf \mathit \mathscr \mathtt".split()
)
STACKED = frozenset(r"\overset \stackrel \underset".split())

# Names of several letters that people write without a command round them.
FUNCTION_WORDS = """log ln exp sin cos tan cot sec csc sinh cosh tanh arcsin arccos arctan erf
    min max arg det tr rank plim sup inf Pr""".split()
WORDS = [
    *FUNCTION_WORDS,
    *"Var var VAR Cov cov COV Corr corr Cor cor Bias bias Min Max argmin argmax".split(),
    *"SSR SSE SST SSX SSY SSM RSS ESS TSS MSE MSR MST RMSE SXX SXY SYY OLS".split(),
]
WHOLE_WORDS = frozenset("se SE sd SD SS MS df IV".split())  # only as a whole run of letters
