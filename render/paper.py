"""Paper sizes, with the margins and type size that suit them."""

from dataclasses import dataclass

POINTS_IN_A_MILLIMETRE = 72 / 25.4


@dataclass(frozen=True)
class Paper:
    width: float  # in mm, as are the next two
    height: float
    margin: float
    type_size: int  # in points

    @property
    def room(self) -> float:
        """The width of a line, in em."""
        return (self.width - 2 * self.margin) * POINTS_IN_A_MILLIMETRE / self.type_size


PAPERS = {
    "a4": Paper(210, 297, 25, 11),
    "letter": Paper(215.9, 279.4, 25.4, 11),
    "b5": Paper(176, 250, 19, 10),
    "a5": Paper(148, 210, 15, 10),
}
