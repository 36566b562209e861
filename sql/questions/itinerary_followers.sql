-- role: table
-- idle without: itinerary_routes
-- One row per itinerary and stream that arrives at its stops in their order, each time at the
-- earliest visit that will do. Arrivals at one time have no order.
WITH RECURSIVE stops AS MATERIALIZED (
    SELECT
        itinerary_id,
        unnest(stop_ids) AS codeword_id,
        generate_subscripts(stop_ids, 1) AS stop,
        len(stop_ids) AS last_stop
    FROM _internal.itinerary_routes
    WHERE topic = $topic
),

reached AS (
    SELECT
        stops.itinerary_id,
        stops.last_stop - 1 AS stops_left,
        runs.stream_id,
        runs.user_id,
        arg_min(runs.arrived_at, runs.position) AS started_at,
        min(runs.moment) AS moment,
        arg_min(runs.left_at, runs.position) AS left_at
    FROM _internal.stream_visits AS runs
    INNER JOIN stops ON runs.codeword_id = stops.codeword_id
    WHERE runs.topic = $topic AND stops.stop = 1
    GROUP BY ALL
    UNION ALL
    SELECT
        reached.itinerary_id,
        reached.stops_left - 1 AS stops_left,
        reached.stream_id,
        reached.user_id,
        reached.started_at,
        min(runs.moment) AS moment,
        arg_min(runs.left_at, runs.position) AS left_at
    FROM reached
    INNER JOIN stops
        ON
            reached.itinerary_id = stops.itinerary_id
            AND reached.stops_left - 1 = stops.last_stop - stops.stop
    INNER JOIN _internal.stream_visits AS runs
        ON reached.stream_id = runs.stream_id AND stops.codeword_id = runs.codeword_id
    WHERE runs.topic = $topic AND runs.moment > reached.moment
    GROUP BY ALL
)

SELECT
    itinerary_id,
    stream_id,
    user_id,
    started_at,
    left_at AS ended_at
FROM reached
WHERE stops_left = 0
