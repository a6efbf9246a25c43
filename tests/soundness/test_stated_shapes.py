"""What a note states of a letter outranks what its formulas suggest."""

SQUARE = r"Let $A$ and $S$ be $n \times n$ matrices. Let $x$ be an $n \times 1$ vector. "


def test_a_square_matrix_is_no_design(findings):
    text = SQUARE + r"$$\det((S'S)^{-1}) \ge 0$$ Then $$x'S A^{-1}x = x'(A^{-1})'S'x$$"
    assert findings(text)[-1].verdict == "proved"


def test_a_real_letter_is_no_vector(findings):
    text = SQUARE + "\n\n<!-- proofs: real $a$ -->\n\n$$x'A a x = (a x)'A x$$"
    assert findings(text)[-1].verdict == "proved"


def test_matrices_that_do_not_fit_are_not_read_as_numbers(findings):
    assert findings(SQUARE + "We have $$x A + x = A x + x$$")[-1].verdict != "proved"
