"""The kinds of note. A seed takes the area at its remainder."""

from bench.soundness.areas import algebra, analysis, matrices, moments

AREAS = (*algebra.AREAS, *moments.AREAS, *analysis.AREAS, *matrices.AREAS)
