"""The kernel alone, on claims in LaTeX. No cross-check hides a wrong proof here.

In a row, ⟦this¦that⟧ gives a claim that is proved, and then a near miss that must not be.
"""

import re

import pytest

from proofs.claims.printing import as_text
from proofs.context.note import read_note
from proofs.diagnose.detours import detours
from proofs.diagnose.search import proof_of
from proofs.documents.formats import read_document
from proofs.documents.source import Source
from proofs.kernel import Prover


def declared(*lines):
    return "<!-- proofs:\n" + "\n".join(lines) + "\n-->\n"


S, CENTRED = r"\sum_{i=1}^n", ("assume $E(u_i) = 0$", r"assume $Var(u_i) = \sigma^2$")
ERRORS = declared(*CENTRED, "independent $u_i$", "fixed $x_i$")
NORMAL = declared(*CENTRED, "independent $u_i$", "normal $u_i$")
SQUARE = r"Let $A$, $B$ and $C$ be fixed $n \times n$ matrices. Let $x$ and $y$ be fixed $n \times 1$ vectors. "
VECTOR = SQUARE + r"Let $u$ be a random $n \times 1$ vector. "
GAUSSIAN = VECTOR + r"Assume $u \sim N(0, I_n)$."
DEFINITE = r"Let $V$ be a positive definite $n \times n$ matrix. "
STANDARD = r"Assume $X \sim N(0, 1)$ and $Y \sim N(0, 1)$. "
CHI = r"Assume $X \sim \chi^2(3)$ and $Y \sim \chi^2(4)$. "
APART = declared("independent $X, Y$")

PAIRS = {
    "": [
        r"\sum_{i=1}^n \frac{x_i}{1 + x_i} + \sum_{i=1}^⟦n¦m⟧ \frac{1}{1 + x_i} = n",
        r"2\sum_{i=1}^n \frac{x_i}{1 + x_i} + ⟦2¦⟧\sum_{i=1}^n \frac{1}{1 + x_i} = ⟦2n¦n⟧",
        r"\sum_{i=1}^n \frac{x_i}{1 + x_i} + (\sum_{i=1}^n \frac{1}{1 + x_i})^⟦1¦2⟧ = n",
        r"\sum_{k=⟦0¦-1⟧}^n |k| f(k) = \sum_{k=⟦0¦-1⟧}^n k f(k)",
        r"(-1)^{⟦2 n^2¦n/2⟧} (-1)^{⟦2n¦3n/2⟧} ⟦¦(-1)^{n/2}⟧ = 1",
        r"\sum_{i=1}^n \sqrt{4 x_i} = ⟦2¦4⟧ \sum_{i=1}^n \sqrt{x_i}",
        r"\int_0^\infty (x + x)^{a} e^{-x} dx = ⟦2^a¦⟧ \int_0^\infty x^a e^{-x} dx",
        r"\sqrt{8} + \sqrt{x}^3 = ⟦2¦4⟧\sqrt{2} + x\sqrt{x}",
        r"\frac{1}{a^2} + \frac{1}{a} = \frac{1 + a}{⟦a^2¦a⟧}",
        r"\log(a^2 + 2ab + b^2) = ⟦2¦3⟧\log|a + b|",
        r"\sqrt{a^2 + 2ab + b^2} = ⟦|a + b|¦a + b⟧",
        r"e^{\frac{1}{(a^2 - b^2)^2}} = e^{\frac{1}{(a - b)^⟦2¦1⟧ (a + b)^⟦2¦1⟧}}",
        r"e^{\frac{a^2}{a + 1}} = e^{a - 1} e^{\frac{⟦1¦2⟧}{a + 1}}",
        r"\exp(\tfrac12 \log a^2) = ⟦|a|¦a⟧",
        r"\sqrt{⟦2¦a⟧^{2n}} = ⟦2¦a⟧^n",
        r"(a^2)^{3/2} = ⟦|a|¦a⟧^3",
        r"(a^2 + 2ab + b^2)^{1000} = (a + b)^{⟦2000¦1000⟧}",
        r"\frac{a^b}{a^c} a^{4/3} = a^{b ⟦-¦+⟧ c} a a^{1/3}",
        r"\log(1 + e^{-a}) = \log(1 + e^a) ⟦- a¦⟧",
        r"\log(\sqrt{a} + \sqrt{a}) = \log 2 + ⟦\tfrac12¦⟧ \log a",
        r"(-1)^{⟦2¦3⟧n} = 1",
        r"(-2)^n = ⟦(-1)^n¦⟧ 2^n",
        r"|(-1)^n| = ⟦1¦(-1)^n⟧",
        r"\prod_{i=1}^n (-x_i) = ⟦(-1)^n¦⟧ \prod_{i=1}^n x_i",
        r"\prod_{k=1}^n (a + k) = \frac{\Gamma(a + n ⟦+ 1¦⟧)}{\Gamma(a + 1)}",
        r"\Gamma(a - 1) (a - 1) = ⟦¦a⟧ \Gamma(a)",
        r"\Gamma(5/2) = \tfrac3⟦4¦2⟧ \sqrt\pi",
        r"\frac{B(a + 1, b)}{B(a, b)} = \frac{⟦a¦b⟧}{a + b}",
        r"\binom{a}{3} = \frac{a (a - 1) (a - 2)}{⟦6¦1⟧}",
        r"\binom{n}{k} k! (n - k)! = ⟦n!¦(n - k) n!⟧",
        r"\frac{d^2}{da^2} \log \Gamma(a + 1) = \frac{d^2}{da^2} \log \Gamma(a) ⟦-¦+⟧ \frac{1}{a^2}",
        r"\sin(-a) + \sinh(a) = ⟦-¦⟧\sin(a) + \frac{e^a - e^{-a}}{2}",
        r"\sin(a + \pi/2) = ⟦¦-⟧\cos(a)",
        r"2 f(a) = f(a) + ⟦f¦g⟧(a)",
        r"\sum_{i=1}^n \sum_{j=1}^i x_i = \sum_{i=1}^n ⟦i¦(i - 1)⟧ x_i",
        r"\sum_{i=1}^n \sum_{j=i+1}^n x_i = \sum_{i=1}^n ⟦(n - i)¦(i - 1)⟧ x_i",
        r"\sum_{i=1}^n \sum_{j=i+1}^⟦n¦m⟧ x_i y_j = \sum_{j=1}^n \sum_{i=1}^{j-1} x_i y_j",
        r"\sum_{i=⟦1¦0⟧}^n \sum_{j=i+1}^n x_j = \sum_{j=1}^n (j - 1) x_j ⟦¦+ \sum_{j=2}^n x_j⟧",
        r"\sum_{i=1}^n \frac{y_i}{x_i^2} = \sum_{j=1}^n \frac{y_j}{x_j^⟦2¦1⟧}",
        r"\sum_{i=1}^n \frac{1}{x_i} = \sum_{j=1}^n \frac{1}{⟦x¦y⟧_j}",
        r"\sum_{⟦j¦n⟧=1}^m \sum_{i=2}^n x_i = m \sum_{i=2}^n x_i",
        r"\sum_{k=1}^n \frac{|k ⟦¦- a⟧|}{k ⟦¦- a⟧} = n",
        r"\sum_{k=⟦0¦-300⟧}^n |k| = \sum_{k=⟦0¦-300⟧}^n k",
        r"\sum_{k=0}^{n-1} r^k = \frac{1 - r^{n ⟦¦- 1⟧}}{1 - r}",
        r"\sum_{k=0}^\infty k \frac{a^k}{k!} = ⟦a¦⟧ e^a",
        r"\sum_{k=0}^n k \binom{n}{k} a^k = n a (1 + a)^{n ⟦- 1¦⟧}",
        r"\sum_{k=1}^\infty \frac{1}{2^k} = ⟦1¦2⟧",
        r"\frac{d}{da} 2^a = 2^a ⟦\log 2¦⟧",
        r"\frac{d}{da} \sin(2a) = ⟦2¦⟧ \cos(2a)",
        r"\frac{d}{da} f(2a) = ⟦2¦⟧ f'(2a)",
        r"\frac{d}{da} \prod_{i=1}^n e^{a x_i} = ⟦e^{a \sum_{i=1}^n x_i}¦⟧ \sum_{i=1}^n x_i",
        r"\frac{d}{da} \int_a^1 f(t) dt = ⟦-¦⟧f(a)",
        r"\frac{d}{dx} x^3 \Big|_{x=2} = ⟦12¦3x^2⟧",
        r"\int_0^1 f(2x) dx = ⟦\frac12¦⟧ \int_0^2 f(u) du",
        r"\int_0^\infty \frac{1}{x} e^{-(\log x)^2} dx = \sqrt\pi ⟦¦e^{1/4}⟧",
        r"\int_0^⟦1¦{1/2}⟧ x^{a} (1 - x)^{b} dx = B(a + 1, b + 1)",
        r"\int_0^\infty x^{a} e^{-x^2} dx = ⟦\frac12¦⟧ \Gamma(\frac{a + 1}{2})",
        r"\int_0^\infty (2x)^{a} e^{-x} dx = ⟦2^a¦⟧ \Gamma(a + 1)",
        r"\int_{-\infty}^\infty e^{-x^2 + 2x} dx = ⟦e^{1}¦⟧ \sqrt\pi",
        r"\int_0^1 x^{a} e^{-2x} dx = 2^{-a - 1} \int_0^⟦2¦1⟧ x^a e^{-x} dx",
        r"\int_0^1 ⟦2x¦2⟧ \cos(x^2) dx = \sin(1) ⟦¦/ x⟧",
        r"\int_1^2 \frac{1}{x^2} dx = \frac1⟦2¦3⟧",
        r"\lim_{x \to \infty} (1 + a/x)^x = ⟦e^a¦1⟧",
        r"\lim_{x \to \infty} \operatorname{erf}(-x) = ⟦-¦⟧1",
        r"\lim_{x \to \infty} \frac{\ln(⟦x¦e^{-x}⟧)}{x} = 0",
        r"\lim_{x \to \infty} (⟦1/2¦2⟧)^x = 0",
        r"\lim_{x \to 0} x^{2 ⟦+¦⟧ x} = 0",
        r"\lim_{x \to 0} ⟦\sin¦\operatorname{sign}⟧(x) = 0",
        r"\langle a x \rangle_{p(x)} = a ⟦\langle x \rangle_{p(x)}¦x⟧",
        r"p(x \mid y) p(⟦y¦x⟧) = p(x, y)",
        r"P(X ⟦\le¦<⟧ a) + P(X > a) = 1",
        r"P(X < a) = P(a ⟦>¦<⟧ X)",
        r"\sqrt{⟦1¦0⟧ + a^2} > 0",
        r"a^⟦2¦3⟧ + 1 > 0",
        r"⟦e^a¦\sin(a)⟧ + b^2 > 0",
        r"\sum_{i=⟦1¦2⟧}^n e^{x_i} > 0",
        r"\sum_{i=1}^n x_i^2 + n - 1 ⟦\ge¦>⟧ 0",
        r"|a| \cdot 2 = 2 \sqrt{a^2} ⟦¦- 4|a|⟧",
        r"|\log ⟦2¦a⟧| + |\log 3| = \log ⟦2¦a⟧ + \log 3",
        r"\binom{0}{k}^2 ⟦\ge¦>⟧ 0",
        r"|(a + b) e^c| = ⟦|a + b|¦(a + b)⟧ e^c",
        r"|a^⟦2¦1⟧ + b^2| = a^⟦2¦1⟧ + b^2",
        r"|a^2 ⟦+¦-⟧ 1| = a^2 ⟦+¦-⟧ 1",
        r"⟦2¦a⟧^n + \sum_{i=1}^n x_i^2 > 0",
        r"\sum_{i=1}^n x_i^2 + |n - ⟦1¦2⟧| = \sum_{i=1}^n x_i^2 + n - ⟦1¦2⟧",
    ],
    "Here $p$ is a probability density.": [
        r"\int_{⟦-\infty¦0⟧}^\infty p(x, y) dx = p(y)",
        r"\int_{-\infty}^\infty p(⟦x \mid y¦y \mid x⟧) dx = 1",
    ],
    declared("real $x$"): [r"\log(x^2) = 2 \log ⟦|x|¦x⟧"],
    declared("assume $a < b$"): [
        r"2|a - b| = 2(⟦b - a¦a - b⟧)",
        r"\sqrt{(a - b)^3 (a - b)^{-1}} = ⟦b - a¦a - b⟧",
    ],
    declared(r"assume $a \ge 1$"): [r"2a - 2 ⟦\ge¦>⟧ 0", r"|⟦2a - 1¦3 - a⟧| = ⟦2a - 1¦3 - a⟧"],
    declared(r"assume $a b^2 \ge 0$"): [r"2|a ⟦a¦⟧| = 2 a ⟦a¦⟧"],
    declared("assume $k > 9$"): [
        r"\sum_{⟦i¦k⟧=1}^n |k - 9| x_⟦i¦k⟧ = \sum_{⟦i¦k⟧=1}^n (k - 9) x_⟦i¦k⟧",
        r"\sum_{⟦i¦k⟧=1}^n (k - 9) x_⟦i¦k⟧^2 \ge 0",
    ],
    declared(rf"assume ${S} w_i = 1$", rf"assume $a {S} x_i = a$"): [rf"2 {S} ⟦w¦x⟧_i = 2"],
    declared(rf"assume ${S} w_{{ij}} = c_j$"): [
        rf"\sum_{{j=1}}^n {S} w_{{ij}} x_j = \sum_{{j=1}}^n c_⟦j¦1⟧ x_j"
    ],
    "Let $y = x^2$.": [r"\int_0^1 y \, dx = ⟦\frac13¦y⟧", r"\frac{d}{dx} (2y) = ⟦4x¦0⟧"],
    r"Let $k \in \mathbb{N}_0$.": [r"|k| + k ⟦\ge¦>⟧ 0", r"(-1)^{⟦2k¦k⟧} = 1"],
    "The posterior is": [
        r"p(x \mid y) \propto a x ⟦¦+ 1⟧ \propto x",
        r"p(x \mid y) \propto a ⟦¦+⟧ e^x \propto e^x",
    ],
    ERRORS: [
        rf"Cov(u_{{⟦n¦n+1⟧}}, {S} u_i) = \sigma^2",
        rf"Cov(u_{{⟦j¦j+1⟧}}, {S} u_i) = \sigma^2",
        r"Cov(u_i, u_{j+1}) = Cov(u_{i ⟦-¦+⟧ 1}, u_j)",
        r"E(u_i u_{i ⟦¦+ 1⟧}) + a = \sigma^2 + a",
        rf"E({S} u_i^3) = ⟦{S} E(u_i^3)¦n E(u_1^3)⟧",
        rf"Cov({S} u_{{i+1}}, {S} u_i) = (n ⟦- 1¦⟧) \sigma^2",
        r"Cov(u_i + u_j, u_j) = ⟦\sigma^2 + Cov(u_i, u_j)¦2 \sigma^2⟧",
    ],
    declared("assume $E(u_i) = c_i$", "assume $E(u_i^2) = d_i$"): [
        r"2 Var(u_j) = 2 d_j ⟦- 2 c_j^2¦⟧"
    ],
    declared("independent $X, Y$", "random $Z$"): [
        r"E(X Y ⟦¦Z⟧) = E(X) E(Y ⟦¦Z⟧)",
        r"E(X Y ⟦¦Z⟧) = E(X) E(Y) ⟦¦E(Z)⟧",
        r"Cov(X, \log(⟦Y¦X + Y⟧)) = 0",
    ],
    r"Assume $X \sim t(3)$.": [r"2 E(X^⟦1¦3⟧) = 0"],
    NORMAL: [
        r"u_1 ⟦+¦⟧ u_2 \sim N(0, ⟦2 \sigma^2¦\sigma^4⟧)",
        r"\frac{u_1^2 + u_2^2}{⟦¦2⟧ \sigma^2} \sim \chi^2(2)",
        r"\frac{u_1 ⟦¦+ 1⟧}{\sqrt{u_2^2}} \sim t(1)",
        r"\frac{⟦¦2⟧ u_1}{\sqrt{u_2^2}} \sim t(1)",
        r"\frac{u_1^2 + u_2^2}{⟦2¦⟧ u_3^2} \sim F(2, 1)",
        r"\frac{2 u_⟦1¦2⟧^2}{u_2^2 + u_3^2} \sim F(1, 2)",
    ],
    "Let $g$ be strictly decreasing and invertible.": [r"P(g(X) < y) = P(X ⟦>¦<⟧ g^{-1}(y))"],
    STANDARD: [r"X + ⟦X¦Y⟧ \sim N(0, ⟦4¦Var(X + Y)⟧)"],
    CHI: [r"⟦X + 0¦X + Y⟧ \sim \chi^2(⟦3¦7⟧)"],
    CHI + "\n\n" + APART: [r"X + ⟦¦2⟧ Y \sim \chi^2(7)", r"⟦¦2⟧ X + Y \sim \chi^2(7)"],
    SQUARE: [
        r"(AB)' = ⟦B'A'¦A'B'⟧",
        r"(AB)^{-1} = ⟦B^{-1} A^{-1}¦A^{-1} B^{-1}⟧",
        r"((A + B)^{-1})' = (⟦A' + B'¦A + B⟧)^{-1}",
        r"(2A + 2B)^{-1} = ⟦\frac12¦2⟧ (A + B)^{-1}",
        r"(A + B)^{-1} B = I_n ⟦-¦+⟧ (A + B)^{-1} A",
        r"B (A + B)^{-1} = I_n - ⟦A (A + B)^{-1}¦(A + B)^{-1} A⟧",
        r"A^{-1} A A = ⟦A¦A^{-1}⟧ I_n",
        r"\operatorname{tr}(ABC + I_n) = \operatorname{tr}(⟦CAB¦CBA⟧) + n",
        r"\det(2A) \det(A^{-1}) = 2^⟦n¦1⟧",
        r"\det(A + A) = ⟦\det(A' + A')¦\det(A)⟧",
        r"x'(A'⟦A¦B⟧)x \ge 0",
        r"x'⟦¦A⟧x \ge 0",
        r"\operatorname{tr}(A'A) ⟦\ge¦>⟧ 0",
        r"x'y = \sum_{i=1}^n x_i ⟦y¦x⟧_i",
        r"\sum_{i=1}^n A x = ⟦n¦⟧ A x",
        r"\frac{\partial}{\partial x} (x'Ax) = ⟦(A + A')¦2A⟧ x",
        r"\frac{\partial}{\partial A} \det(A) = ⟦\det(A)¦⟧ (A^{-1})'",
        r"\frac{\partial}{\partial A} (x'A^{-1}y) = ⟦-¦⟧(A^{-1})' x y' (A^{-1})'",
        r"\begin{bmatrix} a & b \\ c & d \end{bmatrix}^{-1} = \frac{1}{ad - bc} \begin{bmatrix} d & -⟦b¦c⟧ \\ -⟦c¦b⟧ & a \end{bmatrix}",
    ],
    SQUARE + DEFINITE: [r"⟦V¦A⟧^{1/2} ⟦V¦A⟧^{1/2} x = ⟦V¦A⟧ x"],
    SQUARE + "\n\n" + declared("assume $AB = I_n$"): [r"B x = A^{⟦-1¦2⟧} x", r"ABx = ⟦¦2⟧ x"],
    VECTOR + "Assume $E(u) = x$ and $E(uu') = I_n$.": [
        r"Var(Au) = AA' ⟦- Axx'A'¦⟧",
        r"E(u'y x) = ⟦x'y¦u'y⟧ x",
    ],
    VECTOR + "Assume $E(u) = 0$ and $Var(u) = I_n$.": [r"E(u'u ⟦¦u'u⟧) = ⟦n¦n^2 + 2n⟧"],
    GAUSSIAN: [r"Au \sim N(0, ⟦AA'¦A'A⟧)", r"⟦x¦u'u x⟧ + u \sim N(⟦x¦n x⟧, I_n ⟦¦+ 2n xx'⟧)"],
}
# A claim, and one of the side conditions of its proof.
CONDITIONS = {
    r"\frac{a}{a} = 1": "a ≠ 0",
    r"\frac{d}{da} (0 \cdot \log a) + b = b": "a > 0",
    r"a^b a^c = a^{b + c}": "a > 0",
    r"\sqrt{a}^2 = a + 0": "a ≥ 0",
    r"\sqrt{a} \sqrt{b} = \sqrt{ab}": "b ≥ 0",
    r"\log(a) + |a| = \log(a) + a": "a > 0",
    r"\int_a^1 x^{-3} dx = \frac{1}{2 a^2} - \frac12": "x ≠ 0 for x from a to 1",
    r"Let $k \in \mathbb{N}_0$. $$b^{k + 1} \int_0^\infty x^k e^{-bx} dx = k!$$": "b > 0",
    r"\int_0^1 a (1 - x)^{a - 1} dx = 1": "a > 0",
    r"\int_0^\infty a x^{a - 1} e^{-x} dx = \Gamma(a + 1)": "a > 0",
    r"\log(a^2) = 2 \log a": "a > 0",
    r"\Gamma(a + 1) = a \Gamma(a)": "a > 0",
    r"\tan(a) \cos(a) = \sin(a)": "cos(a) ≠ 0",
    r"\prod_{i=1}^n x_i^2 = (\prod_{i=1}^n x_i)^2": "xᵢ ≠ 0",
    r"\sum_{i=1}^n x_i^2 + \frac{1}{-(2 - n)} > 0": "n > 2",
    r"\sum_{i=4}^n x_i = \sum_{i=3}^n x_i - x_3": "n ≥ 3",
    r"\sum_{k=a}^b 1 = b - a + 1": "b ≥ a − 1",
    r"\sum_{k=0}^\infty r^k = \frac{1}{1 - r}": "1 − r² > 0",
    r"\lim_{x \to 0} \frac{x}{x + a} = 0": "0 + a ≠ 0",
    r"\lim_{x \to \infty} e^{-ax} = 0": "a > 0",
    r"\int_0^\infty x^{a - 1} e^{-x} dx = \int_0^\infty t^{a - 1} e^{-t} dt": "a > 0",
    r"\int_{-1}^1 \frac{1}{x^2} dx = -2": "x ≠ 0 for x from −1 to 1",
    r"\sum_{k=0}^{300} \frac{k}{k} = 301": "k ≠ 0 for k from 0 to 300",
    r"\int_0^1 \cos(ax) dx = \int_0^1 \cos(at) dt": "a ≠ 0",
    r"\int_0^1 2 f(x) dx = 2 \int_0^1 f(x) dx": "the sums and integrals converge",
    ERRORS + r"$$Cov(u_3, \sum_{i=1}^n u_i) = \sigma^2$$": "n ≥ 3",
    SQUARE + "$$A^{-1} A x = I_n x$$": "det(A) ≠ 0",
}
NEVER_PROVED = [
    r"\sum_{i=5}^2 x_i = 0",
    r"\sum_{k=1}^\infty \left(\frac{k+1}{k+2} - \frac{k}{k+1}\right) = -\frac12",
    r"\int_0^u \frac{f(x) - f(2x)}{x} dx = -\int_u^{2u} \frac{f(x)}{x} dx",
]
CHOICE = re.compile("⟦(.*?)¦(.*?)⟧")


def proof(text):
    step = read_note(read_document(Source("note.md", text)), {}, None).steps[-1]
    assert step.readings, step.unread
    claim, prover = step.readings[0].claim, Prover()
    ways = ((way.claim, way.facts) for way in detours(claim, step.facts, step.scope.page, prover))
    return proof_of(claim, step.facts, prover) or next(
        filter(None, (proof_of(*way, prover) for way in ways)), None
    )


@pytest.mark.parametrize(("lead", "row"), [(lead, row) for lead in PAIRS for row in PAIRS[lead]])
def test_a_rule_proves_the_truth_and_not_its_near_miss(lead, row):
    right, near = (f"{lead}\n\nWe have\n$${CHOICE.sub(side, row)}$$" for side in (r"\1", r"\2"))
    assert proof(right)
    assert not proof(near)


@pytest.mark.parametrize("text", CONDITIONS)
def test_a_rule_records_what_it_needs(text):
    theorem = proof(text if "$" in text else f"$${text}$$")
    assert CONDITIONS[text] in set(map(as_text, theorem.conditions))


@pytest.mark.parametrize("formula", NEVER_PROVED)
def test_a_rule_stays_within_its_range(formula):
    assert not proof(f"$${formula}$$")
