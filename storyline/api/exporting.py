from collections.abc import Sequence
from os import PathLike
from pathlib import Path

lazy import polars as pl

from storyline.api.session import Session
lazy from storyline.publishing.exporting.export import export
lazy from storyline.publishing.exporting.options import ExportOptions, choose_format
lazy from storyline.publishing.exporting.sharing import Sharing


class Exporting(Session):
    def export(
        self,
        destination: str | PathLike[str],
        *,
        format: str | None = None,
        topic: str | Sequence[str] | None = None,
        table: str | Sequence[str] | None = None,
        query: str | None = None,
        pseudonymize: bool = False,
        min_users: int = 1,
        ddl: str | None = None,
        by_time: bool = False,
        events: bool = False,
        descriptor: str | None = None,
    ) -> pl.DataFrame:
        """Write the star schema, a snapshot, a graph or a map. Returns `table, rows` as written.

        Without `format`, the destination's suffix decides, or else it is a folder of Parquet files.
        """
        path = Path(destination).expanduser()
        options = ExportOptions(
            destination=path.resolve(),
            format=choose_format(format, path),
            topics=_names(topic),
            tables=_names(table),
            query=query,
            sharing=Sharing(pseudonymize, min_users),
            ddl=ddl,
            by_time=by_time,
            events=events,
            descriptor=descriptor,
        )
        counts = export(self._reading(), self.path, options)
        return pl.DataFrame({"table": list(counts), "rows": list(counts.values())})


def _names(given: str | Sequence[str] | None) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(dict.fromkeys(given or ()))
