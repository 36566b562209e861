-- role: query
-- One row per pair of photos, with the gap's factor g of eq. 3 and the weight of eq. 7
-- apart from the time of day.
WITH scaled AS (
    SELECT
        *,
        gap_seconds / 60 / $gap_scale AS gap
    FROM photo_pairs
)

SELECT
    scaled.source_item,
    scaled.target_item,
    scaled.lag,
    CASE $gap_model
        WHEN 'exponential' THEN exp(-scaled.gap)
        WHEN 'rayleigh' THEN scaled.gap * exp(-scaled.gap * scaled.gap / 2)
    END AS gain,
    coalesce(votes.vote, 1) * sides.weight AS weight,
    scaled.minute,
    people.person
FROM scaled
INNER JOIN side_weights AS sides ON scaled.stream_id = sides.stream_id
INNER JOIN stream_people AS people ON scaled.stream_id = people.stream_id
LEFT JOIN pair_votes AS votes ON scaled.target_item = votes.target_item;
