-- One row per photo and each of the `markov_order` photos before it in its stream.
-- A photo with the same time as the one before it has no known predecessor, and no rows.
WITH pairs AS (
    SELECT
        lags.lag::INTEGER AS lag,
        later.stream_id,
        later.user_id,
        earlier.photo_id AS source_photo_id,
        later.photo_id AS target_photo_id,
        earlier.item AS source_item,
        later.item AS target_item,
        (60 * hour(later.taken_at) + minute(later.taken_at))::INTEGER AS minute,
        (epoch_us(later.taken_at) - epoch_us(earlier.taken_at)) / 1e6 AS gap_seconds
    FROM stream_items AS later
    CROSS JOIN generate_series(1, $markov_order::INTEGER) AS lags (lag)
    INNER JOIN stream_items AS earlier
        ON later.item - lags.lag = earlier.item AND later.stream_id = earlier.stream_id
)

SELECT * FROM pairs
WHERE target_item NOT IN (
    SELECT tied.target_item FROM pairs AS tied
    WHERE tied.gap_seconds = 0
);
