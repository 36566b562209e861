-- role: query
-- One row per day, month or year, whichever suits the span of the photos; also those without any.
-- The earliest and latest half per cent are left out, so that wrong clocks do not set the scale.
WITH times AS (
    SELECT photos.taken_at
    FROM photos
    INNER JOIN photo_topics ON photos.photo_id = photo_topics.photo_id
    WHERE photo_topics.topic = $topic
),

span AS (
    SELECT
        quantile_disc(taken_at, 0.005) AS first_at,
        quantile_disc(taken_at, 0.995) AS last_at,
        CASE
            WHEN last_at - first_at < INTERVAL 180 DAY THEN 'day'
            WHEN last_at - first_at < INTERVAL 7500 DAY THEN 'month'
            ELSE 'year'
        END AS step
    FROM times
),

steps AS (
    SELECT
        step,
        unnest(generate_series(date_trunc(step, first_at), last_at, ('1 ' || step)::INTERVAL))
            AS start
    FROM span
),

counts AS (
    SELECT
        date_trunc(span.step, times.taken_at) AS start,
        count(*) AS photo_count
    FROM times
    CROSS JOIN span
    GROUP BY ALL
)

SELECT
    steps.step,
    steps.start,
    coalesce(counts.photo_count, 0) AS photo_count
FROM steps
LEFT JOIN counts ON steps.start = counts.start
ORDER BY steps.start;
