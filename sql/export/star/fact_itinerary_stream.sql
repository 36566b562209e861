-- role: query
-- One row per itinerary and outing that follows it.
SELECT
    outings.topic,
    outings.topic || ':' || outings.itinerary_id AS itinerary_key, -- The itinerary.
    outings.topic || ':' || outings.stream_id AS stream_key, -- The outing.
    outings.user_id,
    outings.started_at,
    outings.ended_at,
    outings.started_at::DATE AS date_key -- The day on which they reached the first stop.
FROM itinerary_streams AS outings
ORDER BY outings.topic, outings.itinerary_id, outings.stream_id;
