"""Scalar algebra, sums and inequalities."""

from bench.soundness.claims import Area
from bench.soundness.points import numbers

REAL = "<!-- proofs:\n real $a, b, c, t$\n fixed $a, b, c, t$\n-->\n"
POSITIVE = "<!-- proofs:\n positive $p, q$\n fixed $p, q$\n-->\n"
DATA = "<!-- proofs:\n fixed $x_i, y_i, z_i, w_i$\n positive $w_i$\n-->\n"
MEANS = {f"{name}bar": f"Sum({name}[i], i, 1, n)/n" for name in "xyzu"}
TERMS = {
    "A": "a; b; c; 2; 3; a; b | A1 + A2; A1 - A2; A1*A2; A1**2; -A1; A1/K1",
    "K": "2; 3; 4",
    "F": "x[i]; y[i]; z[i]; x[i] - xbar; y[i] - ybar | F1 + F2; F1*F2; F1**2; A1*F1; F1 - A1; i*F1",
    "G": "x[i]; y[i]; z[i] | G1*G2; G1**2; G1 + A1; i*G1; G1 - G2",
    "H": "x[i]*y[j]; x[i]*x[j]; x[i] - x[j]; y[j]; z[i] | H1*H2; H1**2; H1 + H2; A1*H1; j*H1",
}

ALGEBRA = Area(
    "algebra",
    REAL,
    numbers,
    {**TERMS, "B": "a; b; c; t | A1 + B1; B1 - A1; A1*B1; B1/B2; B1**2; B1**(-1)"},
    """
    (B1 + B2)**2 == B1**2 + 2*B1*B2 + B2**2; (B1 + B2)*(B1 - B2) == B1**2 - B2**2
    (B1 - B2)**3 == B1**3 - 3*B1**2*B2 + 3*B1*B2**2 - B2**3; B1*(B2 + B3) == B1*B2 + B3*B1
    B1/B2 + B3/B4 == (B1*B4 + B3*B2)/(B2*B4); (B1/B2)/(B3/B4) == (B1*B4)/(B2*B3)
    (B1**2 - B2**2)/(B1 - B2) == B1 + B2; (B1*B2)/(B1*B3) == B2/B3; 1/(1/B1 + 1/B2) == B1*B2/(B1 + B2)
    B1**2 + B2*B1 == (B1 + B2/2)**2 - B2**2/4; 1 - B1/(B1 + B2) == B2/(B2 + B1)
    (B1**2)**3 == B1**6; B1**(-2)*B1**3 == B1 + 0; (B1/B2)**(-2) == B2**2/B1**2
    """,
    """
    (B1 + B2)**2 == B1**2 + B2**2; B1/(B2 + B3) == B1/B2 + B1/B3; -(B1 - B2) == -B1 - B2
    B1/B2 + B3/B4 == (B1 + B3)/(B2 + B4); (B1 + B2)/(B1 + B3) == B2/B3; B1**2*B1**3 == B1**6
    """,
)
SUMS = Area(
    "sums and means",
    REAL + DATA,
    numbers,
    TERMS,
    """
    Sum(F1 + F2, i, 1, n) == Sum(F1, i, 1, n) + Sum(F2, i, 1, n)
    Sum(A1*F1 + A2, i, 1, n) == A1*Sum(F1, i, 1, n) + n*A2
    Sum(F1, i, 1, n) == Sum(at(F1, i, j), j, 1, n)
    Sum((x[i] - xbar)*(F1 + A1), i, 1, n) == Sum((x[i] - xbar)*F1, i, 1, n)
    Sum((x[i] - xbar)*(y[i] - ybar), i, 1, n) == Sum(x[i]*y[i], i, 1, n) - n*xbar*ybar
    Sum((y[i] - A1)**2, i, 1, n) == Sum((y[i] - ybar)**2, i, 1, n) + n*(ybar - A1)**2
    Sum(F1/Sum(at(G1, i, j), j, 1, n), i, 1, n) == Sum(F1, i, 1, n)/Sum(G1, i, 1, n)
    Sum(w[i]*(G1 - Sum(w[i]*G1, i, 1, n)/Sum(w[i], i, 1, n)), i, 1, n) + A1 == A1 + 0
    (x[i] - xbar)*F1 == F1*x[i] - F1*Sum(x[j], j, 1, n)/n
    Sum(F1/w[i], i, 1, n)/(n - 1) == Sum(F1/((n - 1)*w[i]), i, 1, n)
    """,
    """
    Sum(F1*F2, i, 1, n) == Sum(F1, i, 1, n)*Sum(F2, i, 1, n)
    Sum(F1**2, i, 1, n) == Sum(F1, i, 1, n)**2; Sum(F1 + A1, i, 1, n) == A1 + Sum(F1, i, 1, n)
    Sum(F1/w[i], i, 1, n) == Sum(F1, i, 1, n)/Sum(w[i], i, 1, n)
    Sum((x[i] - xbar)*F1, i, 1, n) == Sum(x[i]*F1, i, 1, n)
    """,
    definitions=MEANS,
)
RANGES = Area(
    "shifted and split sums",
    REAL + DATA,
    numbers,
    TERMS,
    """
    Sum(G1, i, 1, n) == Sum(at(G1, i, i + 1), i, 0, n - 1)
    Sum(G1, i, 1, n) == Sum(at(G1, i, j - 1), j, 2, n + 1)
    Sum(G1, i, 1, n) == at(G1, i, 1) + Sum(G1, i, 2, n)
    Sum(G1, i, 1, n + 1) == at(G1, i, n + 1) + Sum(G1, i, 1, n)
    Sum(G1, i, 1, n) == Sum(G1, i, 1, m) + Sum(G1, i, m + 1, n)
    Sum(G1, i, 3, n) == -at(G1, i, 1) - at(G1, i, 2) + Sum(G1, i, 1, n)
    Sum(at(G1, i, i + 1) - G1, i, 1, n) == at(G1, i, n + 1) - at(G1, i, 1)
    Sum(G1, i, 1, 3) == at(G1, i, 1) + at(G1, i, 2) + at(G1, i, 3)
    Sum(A1*i + A2, i, 1, n) == A1*n*(n + 1)/2 + n*A2; Sum(A1 + 0*i, i, m, n) == (n - m + 1)*A1
    Sum(A1*i**2, i, 0, n) == A1*n*(n + 1)*(2*n + 1)/6
    Sum(A1/i - A1/(i + 1), i, 1, n) == A1*n/(n + 1)
    Sum(abs(i - K1)*G1, i, 1, n) == Sum(sqrt((K1 - i)**2)*G1, i, 1, n)
    """,
    """
    Sum(G1, i, 1, n) == Sum(at(G1, i, i + 1), i, 1, n); Sum(G1, i, 0, n) == Sum(G1, i, 1, n)
    Sum(G1, i, 1, n) == Sum(G1, i, 1, m) + Sum(G1, i, m, n); Sum(G1, i, 1, m) == Sum(G1, i, 1, n)
    Sum(abs(i - K1)*G1, i, 1, n) == Sum((i - K1)*G1, i, 1, n)
    Sum(abs(i - m)/(2*i - 2*m + 1), i, 0, n) == Sum((i - m)/(2*i - 2*m + 1), i, 0, n)
    """,
)
DOUBLE = Area(
    "double sums",
    REAL + DATA,
    numbers,
    TERMS,
    """
    Sum(Sum(at(H1, j, l), l, 1, m), i, 1, n) == Sum(Sum(at(H1, j, l), i, 1, n), l, 1, m)
    Sum(G1, i, 1, n)*Sum(G2, i, 1, n) == Sum(Sum(G1*at(G2, i, j), j, 1, n), i, 1, n)
    Sum(G1, i, 1, n)**2 == Sum(G1**2, i, 1, n) + 2*Pairs(G1*at(G1, i, j), i, j)
    Sum(Others(H1, j, i), i, 1, n) == Sum(Sum(H1, j, 1, n), i, 1, n) - Sum(at(H1, j, i), i, 1, n)
    Others(at(G1, i, j), j, i) == -G1 + Sum(G1, i, 1, n)
    Sum(Sum(H1, j, 1, n), i, 1, n) == Pairs(H1, i, j) + Pairs(H1, j, i) + Sum(at(H1, j, i), i, 1, n)
    Pairs((x[i] - x[j])**2, i, j) == n*Sum((x[i] - xbar)**2, i, 1, n)
    """,
    """
    Sum(Sum(H1, j, 1, n), i, 1, n) == 2*Pairs(H1, i, j); Sum(Others(H1, j, i), i, 1, n) == 2*Pairs(H1, i, j)
    Pairs(H1, i, j) == Pairs(H1, j, i); Others(at(G1, i, j), j, i) == Sum(G1, i, 1, n)
    """,
    definitions=MEANS,
)
TRIANGLES = Area(
    "sums between indices",
    REAL + DATA,
    numbers,
    TERMS,
    """
    Sum(Sum(H1, j, 1, i), i, 1, n) == Sum(Sum(H1, i, j, n), j, 1, n)
    Sum(Sum(H1, j, i + 1, n), i, 1, n) == Sum(Sum(H1, i, 1, j - 1), j, 1, n)
    Sum(Sum(G1, j, 1, i), i, 1, n) == Sum(i*G1, i, 1, n)
    Sum(Sum(G1, j, i, n), i, 1, n) == Sum((n - i + 1)*G1, i, 1, n)
    """,
    """
    Sum(Sum(H1, j, 1, i), i, 1, n) == Sum(Sum(H1, i, 1, j), j, 1, n)
    Sum(Sum(H1, j, 1, m), i, 1, n) == Sum(Sum(H1, j, 1, n), i, 1, m)
    Sum(Sum(G1, i, 2, n), n, 1, m) == m*Sum(G1, i, 2, n)
    """,
)


def _cells(body: str) -> str:
    return f"Sum(Sum({body}, j, 1, n[i]), i, 1, g)"


GROUPS = Area(
    "ragged groups",
    REAL + "<!-- proofs: fixed $y_{ij}$ -->\n",
    numbers,
    {
        **TERMS,
        "C": "y[i, j]; y[i, j] - group(y, i); y[i, j] - grand(y) | C1*B1; C1**2; C1 + A1; C1*C2",
        "B": "group(y, i); group(y, i) - grand(y); n[i] | A1*B1; B1 + A1",
    },
    f"""
    {_cells("C1 + C2")} == {_cells("C1")} + {_cells("C2")}
    {_cells("B1*y[i, j]")} == Sum(n[i]*B1*group(y, i), i, 1, g)
    {_cells("B1*C1")} == Sum(B1*Sum(C1, j, 1, n[i]), i, 1, g)
    {_cells("(y[i, j] - group(y, i))*B1 + A1")} == A1*Sum(n[i], i, 1, g)
    {_cells("(y[i, j] - A1)**2")} == {_cells("(y[i, j] - group(y, i))**2 + (group(y, i) - A1)**2")}
    {_cells("A1*y[i, j]")} == A1*grand(y)*Sum(n[i], i, 1, g)
    """,
    f"""
    {_cells("B1*y[i, j]")} == Sum(B1*group(y, i), i, 1, g)
    {_cells("C1*C2")} == Sum(Sum(C1, j, 1, n[i])*Sum(C2, j, 1, n[i]), i, 1, g)
    {_cells("y[i, j]")} == Sum(n[i], i, 1, g)*Sum(group(y, i), i, 1, g)/g
    """,
    definitions={
        "y group": "Sum(y[i, j], j, 1, n[i])/n[i]",
        "y grand": f"{_cells('y[i, j]')}/Sum(n[i], i, 1, g)",
    },
)
INEQUALITIES = Area(
    "inequalities",
    REAL + POSITIVE + DATA,
    numbers,
    {
        **TERMS,
        "B": "a; b; c; t | B1 + A1; B1 - B2; K1*B1",
        "P": "p; q; 2; n | P1 + P2; P1*P2; P1 + B1**2; 1/P1; exp(B1)",
        "N": "n - K1; K1 - n; -(K1 - n); 2*n - 2*K1; (2*n - 4)/2; (n - 1)*(n - K1)",
        "G": "x[i]; y[i]; z[i] | G1 - A1; K1*G1",
    },
    """
    B1**2 + B2**2 >= 2*B1*B2; (B1 + B2)**2 <= 2*(B1**2 + B2**2); B1**2 + P1 > 0
    P1*B1**2 + P2 >= P2; P1 + 1/P1 >= 2; P1/(P1 + P2) < 1; abs(B1) + P1 > 0
    Sum(G1**2, i, 1, n) >= Sum(G1, i, 1, n)**2/n; Sum(w[i]*G1**2, i, 1, n) >= 0
    Sum(G1*G2, i, 1, n)**2 <= Sum(G1**2, i, 1, n)*Sum(G2**2, i, 1, n)
    Sum((x[i] - A1)**2, i, 1, n) >= Sum((x[i] - xbar)**2, i, 1, n)
    sqrt(B1**2 + P1) > abs(B1); Sum(P1 + G1**2, i, 1, n) > 0
    """,
    """
    B1**2 + B2**2 > 2*B1*B2; B1*B2**2 + P1 >= P1; B1 + 1/B1 >= 2; B1**2 + B2**2 > 0
    Sum(G1**2, i, 1, n) > 0; Sum(P1 + G1**2, i, 2, n) > 0; Sum(G1**2, i, 1, n) >= Sum(G1, i, 1, n)**2
    Sum(G1**2, i, 1, n)/N1 >= 0; N1*Sum(G1**2, i, 1, n) >= 0; P1 + Sum(G1**2, i, 1, n)/N1 > 0
    sqrt(B1**2) <= B1; B1**3 + P1 > 0
    """,
    definitions=MEANS,
)
AREAS = (ALGEBRA, SUMS, RANGES, DOUBLE, TRIANGLES, GROUPS, INEQUALITIES)
