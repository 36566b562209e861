-- role: query
-- One row per step that somebody took from one top codeword to another, or to the same one.
-- A step to another ends in a move. It starts where that move does, or else at an earlier photo
-- or in another descriptor.
WITH arrivals AS MATERIALIZED (
    SELECT
        descriptor,
        stream_id,
        user_id,
        photo_position,
        source_id,
        codeword_id AS target_id,
        _internal.minute_of_day(arrived_at) AS minute
    FROM _internal.stream_visits
    WHERE topic = $topic AND source_id IS NOT NULL
),

origins AS MATERIALIZED (
    SELECT
        pairs.lag,
        pairs.stream_id,
        pairs.user_id,
        pairs.target_item,
        pairs.target_position,
        pairs.minute,
        codes.descriptor,
        codes.codeword_id
    FROM photo_pairs AS pairs
    INNER JOIN item_codes AS codes ON pairs.source_item = codes.item
    WHERE codes.rank = 1
)

SELECT
    1 AS lag,
    source_id,
    target_id,
    descriptor AS target_descriptor,
    stream_id,
    user_id,
    minute
FROM arrivals
UNION ALL
SELECT
    origins.lag,
    origins.codeword_id AS source_id,
    arrivals.target_id,
    arrivals.descriptor AS target_descriptor,
    arrivals.stream_id,
    arrivals.user_id,
    arrivals.minute
FROM origins
INNER JOIN arrivals
    ON origins.stream_id = arrivals.stream_id AND origins.target_position = arrivals.photo_position
WHERE
    (origins.lag > 1 OR origins.descriptor != arrivals.descriptor)
    AND origins.codeword_id != arrivals.target_id
UNION ALL
SELECT
    origins.lag,
    origins.codeword_id AS source_id,
    origins.codeword_id AS target_id,
    origins.descriptor AS target_descriptor,
    origins.stream_id,
    origins.user_id,
    origins.minute
FROM origins
SEMI JOIN item_codes AS later
    ON
        origins.target_item = later.item
        AND origins.codeword_id = later.codeword_id
        AND later.rank = 1;
