from os import PathLike
from pathlib import Path

from storyline.api.session import Session


class Reporting(Session):
    def report(self, path: str | PathLike[str], topic: str | None = None) -> Path:
        """Write a topic's results as one HTML page that needs no network. Returns its path."""
        from storyline.database.erasure import check_publishable
        from storyline.publishing.exporting.receipts import check_destination
        from storyline.publishing.report.contents import contents
        from storyline.publishing.report.page import write_page

        page = Path(path).expanduser()
        check_destination(page)
        with self._built_topic(self._reading(), topic) as built:
            check_publishable(built.database, [built.name])
            shown = contents(built)
        write_page(page, shown)
        return page
