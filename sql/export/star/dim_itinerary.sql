-- role: query
-- One row per itinerary: three stops or more that people visit in this order.
SELECT
    routes.topic || ':' || routes.itinerary_id AS itinerary_key, -- Topic and itinerary id.
    routes.topic,
    routes.itinerary_id,
    routes.descriptor,
    routes.descriptor = topics.main_descriptor AS is_main, -- Whether that is the main descriptor.
    array_to_string(routes.stops, ' → ') AS stops, -- The stops' labels, with arrows between them.
    len(routes.stops) AS stop_count, -- How many stops it has.
    routes.users,
    routes.streams,
    routes.new_users,
    routes.coverage,
    _internal.minute_of_day(routes.usual_start)::BIGINT AS time_key, -- When it usually starts.
    routes.usual_minutes
FROM itineraries AS routes
INNER JOIN topics ON routes.topic = topics.topic
ORDER BY routes.topic, routes.itinerary_id;
