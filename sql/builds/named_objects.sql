-- role: query
-- One row per table, view and macro that could be in the way of ours, or is an old one of ours.
-- `macro` is what follows a macro's name in its definition.
WITH objects AS (
    SELECT
        if(table_type = 'VIEW', 'VIEW', 'TABLE') AS kind,
        table_schema AS schema_name,
        table_name AS name,
        NULL AS macro
    FROM information_schema.tables
    WHERE table_catalog = current_database()
    UNION ALL
    SELECT
        if(function_type = 'macro', 'MACRO', 'MACRO TABLE') AS kind,
        schema_name,
        function_name AS name,
        format(
            '({}) AS {} {}',
            coalesce(array_to_string(parameters, ', '), ''),
            if(function_type = 'macro', '', 'TABLE'),
            macro_definition
        ) AS macro
    FROM duckdb_functions()
    WHERE database_name = current_database() AND NOT internal
)

SELECT
    objects.kind,
    objects.schema_name,
    objects.name,
    objects.kind != 'TABLE' AND list_contains(installed.names, objects.name) AS was_ours,
    objects.macro
FROM objects
CROSS JOIN _internal.installed_definitions AS installed
WHERE objects.schema_name = 'main' OR (objects.schema_name = '_internal' AND was_ours);
