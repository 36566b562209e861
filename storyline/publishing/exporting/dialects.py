"""The scripts that make an export's tables in another database, and load its CSV files."""

from dataclasses import dataclass

from storyline.database.sqlfiles import literal
from storyline.errors import StorylineError
from storyline.publishing.exporting.tables import Table
from storyline.publishing.spreadsheet import GUARD


@dataclass(frozen=True)
class Dialect:
    quotes: str
    types: dict[str, str]
    """Those that are not called as in DuckDB."""

    table_options: str
    null: str
    """What stands for it in a CSV file."""

    preamble: str
    load: str
    unguarded: str

    def schema(self, tables: list[Table]) -> str:
        statements = []
        for table in tables:
            columns = ",\n".join(
                f"  {self._quote(each.name)} {self.types.get(each.type, each.type)}"
                for each in table.columns
            )
            head = f"CREATE TABLE {self._quote(table.name)}"
            statements.append(f"{head} (\n{columns}\n){self.table_options};\n")
        return "\n".join(statements)

    def loads(self, tables: list[Table]) -> str:
        """Also takes out the apostrophes that guard text from a spreadsheet."""
        lines = [self.preamble, "BEGIN;"]
        for table in tables:
            name = self._quote(table.name)
            lines.append(self.load.format(table=name, file=literal(table.file_name("csv"))))
            for column in (self._quote(c.name) for c in table.columns if c.type == "VARCHAR"):
                value = self.unguarded.format(column, literal(GUARD))
                lines.append(f"UPDATE {name} SET {column} = {value} WHERE {column} LIKE '%''%';")
        return "\n".join([*lines, "COMMIT;\n"])

    def _quote(self, name: str) -> str:
        return self.quotes + name.replace(self.quotes, 2 * self.quotes) + self.quotes


DIALECTS = {
    "postgres": Dialect(
        quotes='"',
        types={"VARCHAR": "TEXT", "DOUBLE": "DOUBLE PRECISION"},
        table_options="",
        null="",
        preamble="\\set ON_ERROR_STOP on\nSET client_encoding = 'UTF8';",
        load="\\copy {table} FROM {file} (FORMAT csv, HEADER)",
        unguarded="regexp_replace({}, {}, '', 'g')",
    ),
    "mysql": Dialect(
        quotes="`",
        types={"VARCHAR": "LONGTEXT", "TIMESTAMP": "DATETIME(6)"},
        # Under the usual collation, ids that differ only in case would join.
        table_options=" CHARACTER SET utf8mb4 COLLATE utf8mb4_bin",
        null="NULL",
        preamble="SET NAMES utf8mb4;\nSET sql_mode = 'STRICT_ALL_TABLES,NO_BACKSLASH_ESCAPES';",
        load="LOAD DATA LOCAL INFILE {file} INTO TABLE {table} CHARACTER SET utf8mb4\n"
        "  FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '\"' ESCAPED BY '' IGNORE 1 LINES;",
        unguarded="regexp_replace({}, {}, '')",
    ),
}


def choose_dialect(name: str | None) -> Dialect | None:
    if name is not None and name not in DIALECTS:
        raise StorylineError(
            f"--ddl takes postgres or mysql (also for MariaDB), not {name!r}. For another "
            "database, leave it out and load the Parquet files, which carry their types."
        )
    return DIALECTS[name] if name else None
