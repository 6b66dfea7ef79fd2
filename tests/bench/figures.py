"""One row of the table that `make bench` prints."""

from dataclasses import dataclass

HEADING = "| Work | Kampfrunde | Beside it | Result | Goal | |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Figure:
    work: str
    ours: str
    beside: str = ""
    result: str = ""
    goal: str = ""
    #: None where there is no goal.
    is_met: bool | None = None

    def __str__(self):
        verdict = {True: "met", False: "**missed**", None: ""}[self.is_met]
        cells = (self.work, self.ours, self.beside, self.result, self.goal, verdict)
        return f"| {' | '.join(cells)} |"


def at_most(work, ours, theirs, rival, goal, unit):
    shown = (f"{ours:.3g} {unit}", f"{rival}: {theirs:.3g} {unit}", f"{ours / theirs:.2f}×")
    return Figure(work, *shown, f"≤ {goal}×", ours / theirs <= goal)
