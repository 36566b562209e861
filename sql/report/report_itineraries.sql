-- role: query
-- One row per itinerary, in order of importance.
SELECT
    itinerary_id,
    descriptor,
    stop_ids,
    users,
    left(usual_start::VARCHAR, 5) AS usual_start,
    usual_minutes
FROM itineraries
WHERE topic = $topic
ORDER BY itinerary_id;
