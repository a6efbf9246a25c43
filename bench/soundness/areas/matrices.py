"""Matrices of symbolic size."""

from dataclasses import replace

from bench.soundness.areas.algebra import TERMS
from bench.soundness.claims import Area
from bench.soundness.points import matrices

LEAD = r"""Let «A», «B» and «C» be fixed $n \times n$ matrices.
Let «S» be a fixed symmetric $n \times n$ matrix.
Let «V» be a fixed positive definite $n \times n$ matrix.
Let «P» be a fixed symmetric idempotent $n \times n$ matrix.
Let «X» be a fixed $n \times k$ matrix.
Let «x», «y» and «z» be fixed $n \times 1$ vectors.

<!-- proofs:
 real $a, b, c$
 fixed $a, b, c$
-->
"""
WORDS = Area(
    "matrix algebra",
    LEAD,
    matrices,
    {
        **TERMS,
        "A": "a; b; c; 2",
        "M": "A; B; C; S; V; P | M1@M2; M1 + M2; T(M1); inv(N1); A1*M1; U1@T(U2); X@T(X); I(n) - M1",
        "N": "A; B; C; S; V | N1@N2; T(N1); N1 + N2",
        "U": "x; y; z | M1@U1; U1 - U2; A1*U1",
        "H": "X@inv(T(X)@X)@T(X); P; I(n) - P; I(n) - X@inv(T(X)@X)@T(X)",
    },
    """
    T(M1@M2) == T(M2)@T(M1); inv(N1@N2) == inv(N2)@inv(N1); T(inv(N1)) == inv(T(N1))
    M1@(M2 + M3) == M1@M2 + M1@M3; M1@inv(N1)@N1@U1 == M1@U1; T(U1)@M1@U2 == T(U2)@T(M1)@U1
    T(U1)@S@U2 == T(U2)@S@U1; H1@H1@M1 == T(H1)@M1; inv(N1) - inv(N2) == inv(N1)@(N2 - N1)@inv(N2)
    T(U1 - U2)@V@(U1 - U2) == T(U1)@V@U1 - 2*(T(U1)@V@U2) + T(U2)@V@U2
    inv(I(n) + N1@N2)@N1 == N1@inv(I(n) + N2@N1); inv(A1*N1) == (1/A1)*inv(N1)
    T(U1)@V@U1 >= 0; T(x)@y + A1*(T(z)@z) == Sum(x[i]*y[i] + A1*z[i]**2, i, 1, n)
    T(block(M1, M2, M3, M4)) == block(T(M1), T(M3), T(M2), T(M4))
    block(M1, M2, B, C)@block(A, S, V, B) == block(M1@A + M2@V, M1@S + M2@B, B@A + C@V, B@S + C@B)
    """,
    """
    T(M1@M2) == T(M1)@T(M2); inv(N1@N2) == inv(N1)@inv(N2); M1@M2 == M2@M1
    inv(N1 + N2) == inv(N1) + inv(N2); T(U1)@M1@U2 == T(U2)@M1@U1; M1@M1@U1 == M1@U1
    (M1 + M2)@(M1 - M2) == M1@M1 - M2@M2; inv(N1)@M1@N1 == M1@I(n); T(U1)@M1@U1 >= 0
    X@inv(T(X)@X)@T(X)@U1 == I(n)@U1; U1@T(U2) == U2@T(U1)
    T(block(M1, M2, M3, M4)) == block(T(M1), T(M2), T(M3), T(M4))
    """,
    """
    A1 + A2 == A2 + A1; T(A1@A2) == T(A2)@T(A1); T(A1 + A2) == T(A1) + T(A2); T(T(A1)) == A1
    A1@(A2 + A3) == A1@A2 + A1@A3; (A1 - A2)@A3 == A1@A3 - A2@A3; (A1@A2)@A3 == A1@(A2@A3)
    """,
    bold="ABCSVPXxyzu",
)
TRACES = replace(
    WORDS,
    name="traces, determinants and gradients",
    valid="""
    tr(M1@M2@M3) == tr(M3@M1@M2); tr(A1*M1 + T(M2)) == A1*tr(M1) + tr(M2); tr(S@M1) == tr(S@T(M1))
    tr(M1@U1@T(U2)) == T(U2)@M1@U1; tr(A1*I(n) - X@inv(T(X)@X)@T(X)) == A1*n - k
    det(M1@M2) == det(M1)*det(M2); det(A1*M1) == A1**n*det(T(M1)); det(inv(N1)) == 1/det(N1)
    det(block(a, b, c, A1)) == a*A1 - b*c; tr(T(M1)@M1) >= 0
    Grad(T(x)@N1@x, x) == (N1 + T(N1))@x; Grad(T(y)@N1@x, x) == T(N1)@y
    Grad(T(y - N1@x)@(y - N1@x), x) == -2*(T(N1)@(y - N1@x)); Grad(tr(A@B@C), A) == T(B@C)
    """,
    invalid="""
    tr(M1@M2@M3) == tr(M2@M1@M3); tr(M1@M2) == tr(M1)*tr(M2); tr(M1@M2) == tr(M1@T(M2))
    det(M1 + M2) == det(M1) + det(M2); det(A1*M1) == A1*det(M1); tr(inv(N1)) == 1/tr(N1)
    Grad(T(x)@N1@x, x) == 2*(N1@x); Grad(T(y)@N1@x, x) == N1@y; det(M1) >= 0
    """,
)
VECTORS = replace(
    WORDS,
    name="moments of vectors",
    lead=LEAD
    + "\nLet «u» be a random $n \\times 1$ vector. Assume that $E($«u»$) = 0$ and "
    + "$Var($«u»$) = \\sigma^2 $«I(n)».\n",
    valid="""
    E(M1@u + U1) == I(n)@U1; Var(M1@u + U1) == sigma**2*(M1@T(M1)); E(T(u)@M1@u) == sigma**2*tr(M1)
    Cov(M1@u, M2@u) == sigma**2*(M1@T(M2)); Var(T(U1)@u) == sigma**2*(T(U1)@U1)
    E((u + U1)@T(u + U1)) == sigma**2*I(n) + U1@T(U1); Var(H1@u) == sigma**2*H1
    Var(inv(T(X)@X)@T(X)@(u + U1)) == sigma**2*inv(T(X)@X)
    """,
    invalid="""
    Var(M1@u) == sigma**2*(T(M1)@M1); Cov(M1@u, M2@u) == Cov(M2@u, M1@u); Var(M1@u) == sigma**2*M1
    E(T(u)@M1@u) == n*sigma**2; Var(T(u)@S@u) == 2*sigma**4*tr(S@S)
    """,
)
AREAS = (WORDS, TRACES, VECTORS)
