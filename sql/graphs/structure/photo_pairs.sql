-- role: query
-- One row per photo and each of the `markov_order` photos before it in its stream.
-- A photo with the same time as the one before it has no known predecessor, and no rows.
WITH wanted AS MATERIALIZED (
    SELECT
        items.*,
        lags.lag::INTEGER AS lag,
        items.item - lags.lag AS source_item
    FROM stream_items AS items
    INNER JOIN generate_series(1, $markov_order::INTEGER) AS lags (lag) ON items.position > lags.lag
    WHERE NOT items.is_tied
)

SELECT
    later.lag,
    later.stream_id,
    later.user_id,
    later.position AS target_position,
    later.source_item,
    later.item AS target_item,
    _internal.minute_of_day(later.taken_at) AS minute,
    (epoch_us(later.moment) - epoch_us(earlier.moment)) / 1e6 AS gap_seconds
FROM wanted AS later
INNER JOIN stream_items AS earlier ON later.source_item = earlier.item;
