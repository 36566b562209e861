"""One export, from checking its destination to putting the result there."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from storyline.database.connection import Database
from storyline.database.sqlfiles import sql_files
from storyline.database.topics import choose_topic
from storyline.errors import StorylineError, unknown
from storyline.pipeline.freshness import warn_if_stale
from storyline.publishing.exporting import flat, receipts, snapshot, tables, workbook
from storyline.publishing.exporting.catalog import Relation, public_macros, relations
from storyline.publishing.exporting.dialects import choose_dialect
from storyline.publishing.exporting.options import (
    GRAPH_FORMATS,
    ExportFormat,
    ExportOptions,
)
from storyline.publishing.exporting.privacy import is_withheld
from storyline.publishing.exporting.stage import KEPT_AS_VIEWS, open_stage
from storyline.runtime.progress import log, track
lazy from storyline.publishing.exporting import geojson, graphs


def export(source: Database, source_path: Path, options: ExportOptions) -> dict[str, int]:
    """Returns the number of rows written, by table."""
    destination = options.destination
    if source_path.resolve().is_relative_to(destination):
        raise StorylineError(f"{destination} is, or holds, the database. Name another destination.")
    choose_dialect(options.ddl)
    for topic in options.topics:
        warn_if_stale(source, choose_topic(source, topic))
    if not options.topics:
        warn_if_stale(source)
    if options.descriptor is not None:
        _check_descriptor(source, options.descriptor, options)

    with receipts.writing(destination, is_folder=options.is_folder) as draft:
        return _write(source, options, draft)


def _check_descriptor(source: Database, descriptor: str, options: ExportOptions) -> None:
    is_map = options.format is ExportFormat.GEOJSON
    rows = source.rows("exported_descriptors", topics=list(options.topics), has_places=is_map)
    if (descriptor,) not in rows:
        raise unknown(f"{'place ' * is_map}descriptor", descriptor, [name for (name,) in rows])


def _write(source: Database, options: ExportOptions, draft: Path) -> dict[str, int]:
    catalog = relations(source)

    @contextmanager
    def staged(names: set[str], path: Path | None = None) -> Iterator[Database]:
        path = path or draft.with_name("stage.duckdb")
        _announce_withheld([each for name, each in catalog.items() if name in names], options)
        with open_stage(
            source, path, catalog, {*names, "topics"}, options.topics, options.sharing
        ) as stage:
            if options.descriptor:
                stage.execute("UPDATE topics SET main_descriptor = $name", name=options.descriptor)
            yield stage

    if options.format in (*GRAPH_FORMATS, ExportFormat.GEOJSON):
        read = {name for file in options.graph_files for name in sql_files()[file].reads}
        with staged(read & catalog.keys()) as stage:
            if options.format is ExportFormat.GEOJSON:
                return geojson.write_geojson(stage, draft)
            return graphs.write_graph(stage, options, draft)

    queries = tables.chosen_queries(catalog, options)
    macros = public_macros(source)
    names = tables.names_read(queries, {*catalog, *macros})
    if options.format is ExportFormat.DUCKDB and not options.is_narrowed:
        public = {name: relation for name, relation in catalog.items() if relation.is_ours}
        with staged({*names, *public, *macros}, draft) as stage:
            star = tables.plain_tables(stage, queries, public)
            star.append(tables.dictionary(stage, [*star, *public.values()]))
            stored = [each for each in public.values() if each.name not in KEPT_AS_VIEWS]
            return snapshot.add_tables(stage, star, stored)

    with staged(names) as stage:
        chosen = tables.plain_tables(stage, queries, catalog)
        if options.has_dictionary:
            chosen.append(tables.dictionary(stage, chosen))
        return _write_tables(stage, chosen, options, draft)


def _announce_withheld(wanted: list[Relation], options: ExportOptions) -> None:
    if withheld := [each.name for each in wanted if is_withheld(each, options.sharing)]:
        log.warning(
            "%s leaves these empty, as their rows %s: %s.",
            *(
                ("--min-users", "are single people's")
                if options.sharing.min_users > 1
                else ("--pseudonymize", "could lead back to people")
            ),
            ", ".join(withheld),
        )


def _write_tables(
    stage: Database, chosen: list[tables.Table], options: ExportOptions, draft: Path
) -> dict[str, int]:
    if options.format is ExportFormat.DUCKDB:
        return snapshot.write_tables(stage, chosen, draft)
    if options.format is ExportFormat.XLSX:
        return workbook.write_workbook(stage, chosen, draft)
    dialect = choose_dialect(options.ddl)
    is_csv = options.format is ExportFormat.CSV

    def write(table: tables.Table, path: Path) -> int:
        if is_csv:
            return flat.write_csv(stage, table, path, dialect)
        return flat.write_parquet(stage, table, path)

    if not options.is_folder:
        return {table.name: write(table, draft) for table in chosen}
    draft.mkdir()
    if dialect:
        (draft / "schema.sql").write_text(dialect.schema(chosen), encoding="utf-8")
    if dialect and is_csv:
        (draft / "load.sql").write_text(dialect.loads(chosen), encoding="utf-8")
    return {
        table.name: write(table, draft / table.file_name(options.format))
        for table in track(chosen, "Writing")
    }
