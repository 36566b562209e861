-- role: query
-- One row per part of a codeword's or an event's name. Commas and brackets set parts off.
-- Its phrase is without the "near" or "east of" that we put before a neighbour's name.
WITH split AS (
    SELECT
        *,
        regexp_split_to_array(name, ', | ?[()] ?| #\d+$') AS parts
    FROM node_crowds
),

numbered AS (
    SELECT
        * EXCLUDE (parts),
        unnest(parts) AS part,
        generate_subscripts(parts, 1) AS place
    FROM split
)

SELECT
    *,  -- noqa: AM04
    trim(
        _internal.spaced_words(regexp_replace(part, '^(near|(north|south)?(east|west)? of) ', ''))
    ) AS phrase
FROM numbered
WHERE part != '';
