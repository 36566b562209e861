-- role: query
-- One row per month with photos, or per day where they span less than half a year.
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
        if(last_at - first_at < INTERVAL 180 DAY, 'day', 'month') AS step
    FROM times
)

SELECT
    span.step,
    strftime(date_trunc(span.step, times.taken_at), '%Y-%m-%d') AS start,
    count(*) AS photo_count
FROM times
INNER JOIN span
    ON
        times.taken_at >= date_trunc(span.step, span.first_at)
        AND date_trunc(span.step, times.taken_at) <= span.last_at
GROUP BY ALL
ORDER BY start;
