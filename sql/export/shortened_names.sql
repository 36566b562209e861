-- role: query
-- inputs: nearby_towns
-- One row per fitted name that loses a part, with what is left, or else the nearest town.
-- A part stays only if it is a shared phrase or names a town nearby.
WITH judged AS (
    SELECT
        parts.*,
        towns.nearest,
        shared.phrase IS NOT NULL OR coalesce(list_contains(towns.phrases, parts.phrase), FALSE)
            AS stays
    FROM name_parts AS parts
    LEFT JOIN shared_phrases AS shared
        ON parts.topic = shared.topic AND parts.phrase = shared.phrase
    LEFT JOIN nearby_towns AS towns
        ON parts.topic = towns.topic AND parts.kind = 'codeword' AND parts.id = towns.id
    WHERE parts.is_fitted
)

SELECT
    topic,
    kind,
    id,
    coalesce(string_agg(part, ', ' ORDER BY place) FILTER (WHERE stays), 'near ' || min(nearest))
        AS name
FROM judged
GROUP BY topic, kind, id
HAVING NOT bool_and(stays);
