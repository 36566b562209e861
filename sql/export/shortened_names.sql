-- role: query
-- inputs: nearby_towns
-- One row per fitted name that loses a part, with what is left, or else the nearest town.
-- What goes is a rare phrase unless it names a town nearby, a name that is withheld elsewhere, and
-- coordinates, which may be one person's.
WITH withheld AS (
    SELECT
        topic,
        phrase
    FROM rare_phrases
    UNION
    (
        SELECT
            topic,
            phrase
        FROM name_parts
        GROUP BY topic, phrase
        HAVING max(users) FILTER (WHERE NOT starts_with(part, 'near ')) < $crowd
    )
),

towns AS (
    SELECT
        topic,
        id,
        arg_min(name, km) AS nearest,
        list(replace(_internal.spaced_words(name), ' ', '')) || list(short_key) AS keys
    FROM nearby_towns
    GROUP BY topic, id
),

judged AS (
    SELECT
        parts.*,
        towns.nearest,
        CASE
            WHEN list_contains(towns.keys, replace(parts.phrase, ' ', '')) THEN FALSE
            WHEN regexp_matches(parts.part, '\d\.\d\d') THEN TRUE
            ELSE withheld.phrase IS NOT NULL
        END AS is_dropped
    FROM name_parts AS parts
    LEFT JOIN withheld ON parts.topic = withheld.topic AND parts.phrase = withheld.phrase
    LEFT JOIN towns ON parts.topic = towns.topic AND parts.kind = 'codeword' AND parts.id = towns.id
    WHERE parts.is_fitted
)

SELECT
    topic,
    kind,
    id,
    coalesce(
        string_agg(part, ', ' ORDER BY place) FILTER (WHERE NOT is_dropped), 'near ' || min(nearest)
    ) AS name
FROM judged
GROUP BY topic, kind, id
HAVING bool_or(is_dropped);
