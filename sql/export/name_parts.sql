-- role: query
-- One row per part of a codeword's or an event's name. Commas and brackets set parts off.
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

SELECT  -- noqa: AM04
    *,
    trim(regexp_replace(_internal.spaced_words(part), '^ near ', '')) AS phrase
FROM numbered
WHERE part != '';
