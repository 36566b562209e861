-- role: query
-- One row per ordered pair of a batch's items, with the gap's factor g of eq. 3 and the weight of
-- eq. 7 apart from the time of day. Lags count from 0.
WITH scaled AS (
    SELECT
        *,
        gap_seconds / 60 / $gap_scale AS gap
    FROM _internal.photo_pairs
    WHERE topic = $topic AND person BETWEEN $first_person AND $last_person AND gap_seconds > 0
)

SELECT
    (scaled.source_item - $first_person)::INTEGER AS source,
    (scaled.target_item - $first_person)::INTEGER AS target,
    scaled.lag - 1 AS lag,
    CASE $gap_model
        WHEN 'exponential' THEN exp(-scaled.gap)
        WHEN 'rayleigh' THEN scaled.gap * exp(-scaled.gap * scaled.gap / 2)
    END AS gain,
    scaled.vote * coalesce(sides.weight, 1) AS weight,
    scaled.minute AS slot,
    (scaled.person - $first_person)::INTEGER AS person
FROM scaled
LEFT JOIN side_weights AS sides ON scaled.outing = sides.outing;
