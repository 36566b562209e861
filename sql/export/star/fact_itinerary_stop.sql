-- role: query
-- One row per stop of an itinerary.
SELECT
    routes.topic,
    routes.topic || ':' || routes.itinerary_id AS itinerary_key, -- The itinerary.
    generate_subscripts(routes.stops, 1) AS position, -- The stop's place in it, from 1.
    routes.topic || ':' || unnest(routes.stop_ids) AS codeword_key, -- The stop.
    unnest(routes.stops) AS label -- Its label.
FROM itineraries AS routes
ORDER BY routes.topic, routes.itinerary_id, position;
