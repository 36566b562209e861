"""How the groups of each comparison differ: at the busiest codewords, and beyond chance."""

from dataclasses import dataclass

from storyline.publishing.drawing.story import SOLID_USERS, Row, Story, View

TABLE_ROWS = 8
TITLES = {
    "season": "By season", "part of day": "By part of the day", "locals": "Locals and visitors",
    "weekday": "By day of the week", "month": "By month", "year": "By year", "load": "By load",
}  # fmt: skip


@dataclass(frozen=True)
class Comparison:
    title: str
    groups: dict[str, int]
    """Those with enough people for a column, and how many."""

    codeword_ids: list[int]
    visits: dict[tuple[int, str], Row]
    differences: list[Row]
    """What a group does more of comes first, from the surest on."""


def comparisons(story: Story, view: View) -> list[Comparison]:
    """Those that have two groups to compare."""
    if story.sharing.min_users > 1:
        return []
    busiest, found = list(view.nodes)[:TABLE_ROWS], []
    for by, title in TITLES.items():
        if by == "load" and story.coverage["loads"] < 2:
            continue
        rows = story.rows("report_comparisons", compared_by=by, codeword_ids=busiest)
        visits = [row for row in rows if row["target_id"] is None]
        sizes = {row["group_name"]: row["group_users"] for row in visits}
        groups = {name: users for name, users in sizes.items() if users >= SOLID_USERS}
        cells = {(row["source_id"], row["group_name"]): row for row in visits}
        flagged = [row for row in rows if row["is_different"]]
        flagged.sort(key=lambda row: (row["share"] < row["rest_share"], row["doubt"]))
        if len(groups) > 1 or flagged:
            found.append(Comparison(title, groups, busiest, cells, flagged))
    return found
