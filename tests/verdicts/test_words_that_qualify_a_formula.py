"""A right formula that is not an identity must not be blamed. Each has a wrong twin that is."""

import pytest

SAMPLE = r"Let $X_1,\ldots,X_n$ be a random sample with mean $\mu$ and variance $\sigma^2$. "
T_RATIO = r"\frac{\hat\beta - \beta}{\sqrt{s^2/S_{xx}}}"
SERIES = r"""We fit $Y_t = \beta_1 + \beta_2 X_t + u_t$, $t = 1,\dots,T$, by least squares.
Assume $E[u_t] = 0$, $E[u_t^2] = \sigma^2$ and $E[u_t u_s] = 0$ for $t \neq s$.
Let $a_t = (X_t - \bar X) / \sum_s (X_s - \bar X)^2$ and $s^2 = \sum_t \hat u_t^2/(T-2)$.

"""


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        ("A common mistake is to think that {}.", r"E(\hat\beta^2) = \beta^2"),
        ("It is not true that {}.", r"\sum \hat u_i^2 = \sum u_i^2"),
        ("This does not imply {}.", r"\sum u_i = 0"),
        ("Is {}? No.", r"\hat u_i = u_i"),
        ("不要误以为 {}。", r"\sum u_i = 0"),
        ("For centred data, {}.", r"\sum x_i = 0"),
        ("When the regressor is a dummy, {}.", r"\sum x_i^2 = \sum x_i"),
        ("A perfect fit means {}.", r"y_i = \hat y_i"),
        ("Without any linear relation, {}.", r"\hat y_i = \bar y"),
        ("Forcing the line through zero gives {}.", r"\hat\beta = \sum x_i y_i / \sum x_i^2"),
        ("{} when the fit is perfect.", r"\sum \hat u_i^2 = 0"),
        ("We want {}, which is too much to ask.", r"\sum \hat u_i^2 = 0"),
        ("True or false: {}.", r"\sum \hat u_i y_i = 0"),
        ("Replace $x_i$ by its deviation. Now {}.", r"Cov(\hat\alpha, \hat\beta) = 0"),
        ("\n\n## Multiple regression\n\nOne more.\n\nNow {}.", r"E(SSE) = (n-3)\sigma^2"),
        ("For large $n$, {}.", T_RATIO + r"\sim N(0,1)"),
        ("在大样本下，{}。", T_RATIO + r"\sim N(0,1)"),
        ("当数据已经中心化时，有 {}。", r"\sum x_i = 0"),
    ],
)
def test_words_that_deny_a_formula_or_confine_it_to_a_case(regression, words, formula):
    assert regression(words.format(f"${formula}$"))[-1].verdict == "open"
    assert regression(f"Therefore ${formula}$.")[-1].verdict == "refuted"


@pytest.mark.parametrize(
    "words",
    [
        "If we add up,",
        "If the errors are normal,",
        "For any data,",
        "It is true that",
        "That was a special case.\n\nNow",
        "\n\n## Centring\n\nDone.\n\n## Errors\n\nNow",
        "Under the usual assumptions,",
        "Without forming any deviation,",
        "If the assumptions hold,",
        "When the model is correct,",
    ],
)
def test_words_that_state_no_unknown_case_excuse_nothing(regression, words):
    assert regression(rf"{words} $\sum u_i = 0$.")[-1].verdict == "refuted"


def test_talk_of_another_fit_does_not_excuse_plain_algebra_or_the_fit_at_hand(regression, findings):
    assert regression(r"Centring gives $\sum (x_i - \bar x) = n\bar x$.")[-1].verdict == "refuted"
    text = r"Least squares with no intercept: take $y_i = \beta x_i + u_i$. So $\sum \hat u_i = 0$."
    assert findings(text, "through-origin")[-1].verdict == "refuted"


def test_a_special_case_defines_nothing_for_the_rest_of_the_note(regression):
    text = r"A perfect fit means $SSE = 0$. In general $E(SSE) = (n-2)\sigma^2$."
    assert regression(text)[-1].verdict == "proved"


def test_a_population_slope_is_not_refuted_as_a_sample_one(regression):
    assert regression(r"\beta = Cov(x,y)/Var(x)")[-1].verdict == "open"
    assert regression(r"\hat\beta = Cov(x,y)/Var(x)")[-1].verdict == "proved"
    assert regression(r"\hat\beta = Cov(x,y)/Var(y)")[-1].verdict == "refuted"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (SERIES + r"So $V(\hat\beta_2) = \sigma^2 \sum_t a_t^2$.", "proved"),
        (SERIES + r"So $E[s^2] = \sigma^2$.", "proved"),
        (SERIES + r"So $V(\bar u) = \sigma^2/T$.", "proved"),
        (SERIES + r"So $V(\bar u) = \sigma^2/(T-1)$.", "refuted"),
        (SAMPLE + r"From $N$ units, $Var(\bar X) = \frac{\sigma^2}{n}\frac{N-n}{N-1}$.", "open"),
        (
            SAMPLE + r"Draw $Y_1,\ldots,Y_m$ alike. Then $Var(\bar X-\bar Y)=\sigma^2(1/n+1/m)$.",
            "open",
        ),
    ],
)
def test_other_letters_and_other_samples(findings, text, verdict):
    assert findings(text)[-1].verdict == verdict


def test_a_random_sample_in_a_note_that_is_declared_to_be_on_regression(findings):
    assert findings(SAMPLE + r"So $E(\bar X) = \mu$.", "simple-regression")[-1].verdict == "open"


def test_the_null_hypothesis_in_chinese(regression):
    text = r"检验 $H_0: \beta = 0$。当 $H_0$ 成立时，$E(\hat\beta) = 0$。"
    assert regression(text)[-1].verdict == "proved"


def test_a_law_for_a_parameter_that_was_given_a_value_is_a_prior(findings):
    text = r"$y_i \sim N(\mu, \sigma^2)$. One model has $\mu = 0$, another $\mu \sim N(m, \tau^2)$."
    assert findings(text)[-1].verdict == "given"


def test_a_null_hypothesis_from_elsewhere_hides_no_wrong_sign(regression):
    text = r"Test $H_0: \beta = 0$. Later, $\bar y = \alpha - \beta\bar x + \bar u$."
    assert regression(text)[-1].verdict == "refuted"


@pytest.mark.parametrize(
    ("sign", "verdict"),
    [(r"\overset{a}{\sim}", "open"), (r"\stackrel{\cdot}{\sim}", "open"), (r"\sim", "refuted")],
)
def test_a_law_that_is_marked_as_approximate(regression, sign, verdict):
    assert regression(f"{T_RATIO} {sign} N(0,1)")[-1].verdict == verdict


def test_an_inequality_between_statistics_may_be_an_event(regression):
    assert regression(r"Outliers have $|\hat u_i| > 3\hat\sigma$.")[-1].verdict == "open"
    assert regression(r"Always $RSS > TSS$.")[-1].verdict == "refuted"


def test_moments_of_a_regressor_that_was_never_said_to_be_fixed(findings):
    line = r"By least squares we fit $y_i = a + b x_i + u_i$, errors uncorrelated. "
    assert findings(line + r"So $E(\bar x) = E(x_1)$.")[-1].verdict == "open"
    assert findings(line + r"So $Cov(u_1, u_2) + 1 = 1$.")[-1].verdict == "proved"
