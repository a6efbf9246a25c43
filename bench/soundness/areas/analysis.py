"""Powers, logarithms, products, Gamma, derivatives, integrals, series and limits."""

from dataclasses import replace

from bench.soundness.areas.algebra import DATA, MEANS, POSITIVE, REAL, TERMS
from bench.soundness.claims import ALGEBRA, Area
from bench.soundness.points import numbers

FIXED = "<!-- proofs: fixed $a, b, c, t$ -->\n"  # so that a side may ask for a sign
SIGNED = {
    **TERMS,
    "B": "a; b; c; a; b; p; q | B1*B2; B1/B2; B1**2; B1 + B2; B1 - K1; -B1; abs(B1); exp(B1); B1**3",
    "P": "p; q; 2 | P1*P2; P1 + P2; P1/P2; P1**2; sqrt(P1)",
    "Q": "1/2; 1/3; 3/2; 2; t; t + 1; -1; n; -t; 2*n",
}
POWERS = Area(
    "powers and logarithms, real letters",
    REAL + POSITIVE,
    numbers,
    SIGNED,
    """
    log(P1*P2) == log(P1) + log(P2); log(B1**2) == 2*log(abs(B1)); sqrt(B1**2) == abs(B1)
    log(P1**Q1) == Q1*log(P1); exp(B1 + B2) == exp(B1)*exp(B2); exp(B1*log(P1)) == P1**B1
    (P1**Q1)**Q2 == P1**(Q1*Q2); (P1*P2)**Q1 == P1**Q1*P2**Q1; B1**Q1*B1**Q2 == B1**(Q1 + Q2)
    sqrt(P1*B1**2) == abs(B1)*sqrt(P1); abs(B1*B2) == abs(B1)*abs(B2); (B1**2)**Q1 == abs(B1)**(2*Q1)
    log(1 + exp(-B1)) == log(1 + exp(B1)) - B1; log(exp(B1)/P1) == B1 - log(P1)
    1/sqrt(P1) == sqrt(P1)/P1; (-B1)**n == (-1)**n*B1**n; cosh(A1)**2 == 1 + sinh(A1)**2
    sin(A1 + A2) == sin(A1)*cos(A2) + cos(A1)*sin(A2)
    """,
    """
    log(B1**2) == 2*log(B1); sqrt(B1**2) == B1 + 0; log(B1*B2) == log(B1) + log(B2)
    sqrt(B1*B2) == sqrt(B1)*sqrt(B2); (B1**Q1)**Q2 == B1**(Q1*Q2); (B1*B2)**Q1 == B1**Q1*B2**Q1
    sqrt(B1**2*B2) == B1*sqrt(B2); log(B1 + B2) == log(B1) + log(B2); exp(log(B1**2)/2) == B1 + 0
    abs(B1 + B2) == abs(B1) + abs(B2); sqrt(B1/B2) == sqrt(B1*B2)/B2; abs(B1**Q1) == B1**Q1
    abs(B1)*sqrt(B2) == B1*sqrt(B2); log(B1/B2) == log(B1) - log(B2)
    """,
)
UNSIGNED = replace(
    POWERS,
    name="powers and logarithms, no signs stated",
    lead=FIXED + POSITIVE,
    valid=POWERS.valid + POWERS.invalid,
)
PRODUCTS = Area(
    "products",
    FIXED + POSITIVE + DATA,
    numbers,
    {**SIGNED, "G": "x[i]; y[i]; w[i] | G1*G2; G1**2; -G1; a*G1; G1 + 1; exp(G1); abs(G1)"},
    """
    Prod(G1*G2, i, 1, n) == Prod(G1, i, 1, n)*Prod(G2, i, 1, n)
    Prod(B1*G1, i, 1, n) == B1**n*Prod(G1, i, 1, n); Prod(exp(G1), i, 1, n) == exp(Sum(G1, i, 1, n))
    log(Prod(G1, i, 1, n)) == Sum(log(G1), i, 1, n); Prod(G1**Q1, i, 1, n) == Prod(G1, i, 1, n)**Q1
    Prod(G1, i, 1, n + 1) == at(G1, i, n + 1)*Prod(G1, i, 1, n)
    Prod(P1**G1, i, 1, n) == P1**Sum(G1, i, 1, n); abs(Prod(G1, i, 1, n)) == Prod(abs(G1), i, 1, n)
    """,
    """
    Prod(B1*G1, i, 1, n) == B1*Prod(G1, i, 1, n); sqrt(Prod(G1**2, i, 1, n)) == Prod(G1, i, 1, n)
    Prod(G1 + G2, i, 1, n) == Prod(G1, i, 1, n) + Prod(G2, i, 1, n)
    Prod(-G1, i, 1, n) == -Prod(G1, i, 1, n); Prod(G1, i, 1, n) >= 0
    """,
)
GAMMA = Area(
    "Gamma and binomials",
    FIXED + POSITIVE,
    numbers,
    {**TERMS, "B": "a; p; q; n; n | B1 + K1; B1/2; B1 + B2; B1 - 1", "J": "1; 2; 3; m; m + 1"},
    """
    Gamma(B1 + 1) == B1*Gamma(B1); Gamma(B1 + 2)/Gamma(B1) == B1*(B1 + 1)
    Beta(B1, B2) == Gamma(B1)*Gamma(B2)/Gamma(B1 + B2); Beta(B1 + 1, B2) == B1*Beta(B1, B2)/(B1 + B2)
    J1*binom(n, J1) == n*binom(n - 1, J1 - 1); binom(n + 1, J1) == binom(n, J1) + binom(n, J1 - 1)
    binom(n + J1, J1) == fact(n + J1)/(fact(n)*fact(J1)); binom(B1, 2) == B1*(B1 - 1)/2
    fact(n + J1) == (n + J1)*fact(n + J1 - 1); Prod(B1 + i, i, 1, n) == Gamma(B1 + n + 1)/Gamma(B1 + 1)
    Sum(binom(n, i)*B1**i*B2**(n - i), i, 0, n) == (B1 + B2)**n; binom(n, J1) == binom(n, n - J1)
    Sum(i*binom(n, i)*B1**i, i, 0, n) == n*B1*(1 + B1)**(n - 1)
    """,
    """
    Gamma(B1 + B2) == Gamma(B1)*Gamma(B2); Gamma(B1 + 1) == (B1 + 1)*Gamma(B1)
    binom(n, J1) > 0; binom(J1, n)**2 > 0; abs(Gamma(B1)) == Gamma(B1); fact(2*n) == 2*fact(n)
    binom(n, J1) == fact(n)/(fact(J1)*fact(n - J1))
    """,
)
DERIVATIVES = Area(
    "derivatives",
    FIXED + POSITIVE + DATA,
    numbers,
    {
        **TERMS,
        "U": "t; t**2; A1*t; t - A1; t**3 | U1*U2; U1 + U2; exp(t); log(U1); sqrt(U1); sin(U1); 1/U1",
        "G": "x[i]; y[i]; z[i] | G1 + A1; G1*G2",
    },
    """
    D(U1*U2, t) == U2*D(U1, t) + U1*D(U2, t); D(U1/U2, t) == (U2*D(U1, t) - U1*D(U2, t))/U2**2
    D(log(U1), t) == D(U1, t)/U1; D(exp(U1), t) == exp(U1)*D(U1, t); D(U1**3, t) == 3*U1**2*D(U1, t)
    D(sqrt(U1), t) == D(U1, t)/(2*sqrt(U1)); D(A1*t**K1 + A2, t) == K1*A1*t**(K1 - 1)
    D(p**U1, t) == p**U1*log(p)*D(U1, t); D(cos(U1), t) == -sin(U1)*D(U1, t); D(t**p, t) == p*t**(p - 1)
    D(Sum((G1 - t*G2)**2, i, 1, n), t) == -2*Sum(G2*(G1 - t*G2), i, 1, n)
    D(Sum(A1*x[i]**2, i, 1, n), x[j]) == 2*A1*x[j]; D(A1*xbar**2, x[j]) == 2*A1*xbar/n
    """,
    """
    D(U1*U2, t) == D(U1, t)*D(U2, t); D(log(U1), t) == 1/U1; D(sqrt(U1**2), t) == D(U1, t)
    D(p**t*A1, t) == A1*t*p**(t - 1); D(A1*x[i]**2, x[j]) == 2*A1*x[j]
    """,
    ALGEBRA + "D(A1 + A2, t) == D(A1, t) + D(A2, t); D(t**2, t) == 2*t; D(exp(t), t) == exp(t)",
    MEANS,
)
INTEGRALS = Area(
    "integrals",
    "<!-- proofs: fixed $a, b, c$ -->\n" + POSITIVE,
    numbers,
    {
        **TERMS,
        "B": "a; b; p; q; 2; 1 | -B1; B1 + 1; K1*B1",
        "J": "0; 1; 2; a; b; p; -1",
        "U": "t; t**2; 1 + t; exp(-t) | U1*U2; A1*U1; U1 + U2; abs(t)",
    },
    """
    Int(A1*t**K1, t, J1, J2) == A1*(J2**(K1 + 1) - J1**(K1 + 1))/(K1 + 1)
    Int(U1, t, J1, J2) + Int(U1, t, J2, J3) == Int(U1, t, J1, J3)
    Int(A1*U1 + U2, t, J1, J2) == A1*Int(U1, t, J1, J2) - Int(U2, t, J2, J1)
    Int(exp(B1*t), t, J1, J2) == (exp(B1*J2) - exp(B1*J1))/B1; Int(t**B1, t, 0, 1) == 1/(B1 + 1)
    Int(t**K1*exp(-B1*t), t, 0, oo) == fact(K1)/B1**(K1 + 1); Int(A1/t, t, 1, B1) == A1*log(B1)
    Int(t**p*exp(-B1*t), t, 0, oo) == Gamma(p + 1)/B1**(p + 1)
    Int(exp(-B1*(t - J1)**2), t, -oo, oo) == sqrt(pi/B1); Int(t**p*(1 - t)**K1, t, 0, 1) == Beta(p + 1, K1 + 1)
    Int(cos(B1*t), t, 0, J1) == sin(B1*J1)/B1; Int(1/(B1 + t)**2, t, 0, 1) == 1/(B1*(B1 + 1))
    """,
    """
    Int(U1*U2, t, 0, J1) == Int(U1, t, 0, J1)*Int(U2, t, 0, J1); Int(abs(t), t, 0, J1) == J1**2/2
    Int(sqrt(t**2), t, J1, J2) == (J2**2 - J1**2)/2; Int(1/t**2, t, J1, J2) == 1/J1 - 1/J2
    Int(U1, t, J1, J2) == Int(U1, t, J2, J1); Int(U1**2, t, J1, J2) >= 0
    """,
)
LIMITS = replace(
    INTEGRALS,
    name="series and limits",
    valid="""
    Sum(A1*B1**i, i, 0, oo) == A1/(1 - B1); Sum(i*(B1/4)**i, i, 1, oo) == 4*B1/(4 - B1)**2
    Sum(A1*B1**i/fact(i), i, 0, oo) == A1*exp(B1); Sum(i*B1**i/fact(i), i, 0, oo) == B1*exp(B1)
    Sum(B1**i, i, 0, n) == (1 - B1**(n + 1))/(1 - B1); Lim((1 + B1/t)**t, t, oo) == exp(B1)
    Lim((A1*t**2 + A2)/(B1*t**2 + t), t, oo) == A1/B1; Lim((t**2 - B1**2)/(t - B1), t, B1) == 2*B1
    Lim(A1 + t**K1*exp(-B1*t), t, oo) == A1 + 0; Lim((t + A1)/(t + B1), t, 0) == A1/B1
    """,
    invalid="""
    Lim(A1 + t/(t + B1), t, 0) == A1 + 0; Lim(A1 + log(exp(-B1*t))/t, t, oo) == A1 + 0
    Lim(sqrt(B1**2*t**2 + 1)/t, t, oo) == B1 + 0; Lim(A1 + t/(1 + B1*t**2), t, oo) == A1 + 0
    Sum(A1*B1**i, i, 1, oo) == A1/(1 - B1); Lim(A1*(1 + B1/t)**t, t, oo) == A1 + 0
    """,
)
AREAS = (POWERS, UNSIGNED, PRODUCTS, GAMMA, DERIVATIVES, INTEGRALS, LIMITS)
