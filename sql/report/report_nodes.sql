-- role: query
-- One row per codeword that the report offers: the $most_nodes that most people photographed.
-- `by_hour` counts the outings that arrive there in each hour of the day.
WITH chosen AS (
    SELECT
        codeword_id,
        descriptor,
        left(label, 120) AS label,
        users,
        photo_count,
        codeword_id IN (SELECT places.codeword_id FROM report_places AS places) AS is_place,
        round(lat, 5) AS lat,
        round(lon, 5) AS lon,
        row_number() OVER (ORDER BY users DESC, photo_count DESC, codeword_id ASC) AS prominence
    FROM codewords
    WHERE topic = $topic
    QUALIFY prominence <= $most_nodes
),

arrivals AS (
    SELECT
        codeword_id,
        count(*) FILTER (WHERE is_first AND NOT is_last) AS starts,
        count(*) FILTER (WHERE NOT is_last) AS departures,
        histogram(hour(arrived_at)) AS hours
    FROM visits
    WHERE topic = $topic
    GROUP BY codeword_id
)

SELECT
    chosen.*,
    coalesce(arrivals.starts, 0) AS starts,
    coalesce(arrivals.departures, 0) AS departures,
    list_transform(range(24), LAMBDA h: coalesce(arrivals.hours[h], 0)) AS by_hour
FROM chosen
LEFT JOIN arrivals ON chosen.codeword_id = arrivals.codeword_id
ORDER BY chosen.prominence;
