-- role: table
-- idle without: itinerary_routes
-- One row per itinerary. Each follower has one vote on its times, and the start is their mean
-- on the circle of the clock.
WITH people AS (
    SELECT
        routes.descriptor,
        routes.itinerary_id,
        count(*) AS streams,
        routes.itinerary_id
        = min(routes.itinerary_id) OVER (PARTITION BY routes.descriptor, outings.user_id) AS is_new,
        avg(sin(radians(_internal.minute_of_day(outings.started_at) / 4))) AS sine,
        avg(cos(radians(_internal.minute_of_day(outings.started_at) / 4))) AS cosine,
        avg(epoch(outings.ended_at - outings.started_at) / 60) AS minutes
    FROM _internal.itinerary_routes AS routes
    INNER JOIN _internal.itinerary_followers AS outings
        ON routes.topic = outings.topic AND routes.itinerary_id = outings.itinerary_id
    WHERE routes.topic = $topic
    GROUP BY routes.descriptor, routes.itinerary_id, outings.user_id
),

travellers AS (
    SELECT
        descriptor,
        count(DISTINCT user_id) AS users
    FROM long_outings
    GROUP BY descriptor
)

SELECT
    people.itinerary_id,
    count(*) AS users,
    sum(people.streams) AS streams,
    count_if(people.is_new) AS new_users,
    sum(count_if(people.is_new)) OVER (PARTITION BY people.descriptor ORDER BY people.itinerary_id)
    / any_value(travellers.users) AS coverage,
    '00:00'::TIME + to_minutes(
        round(round(4 * degrees(atan2(sum(people.sine), sum(people.cosine))), 6))::INTEGER
    ) AS usual_start,
    round(median(people.minutes), 1) AS usual_minutes
FROM people
INNER JOIN travellers ON people.descriptor = travellers.descriptor
GROUP BY people.descriptor, people.itinerary_id
