-- role: view
CREATE OR REPLACE VIEW itinerary_streams AS
SELECT
    topic,
    itinerary_id,
    stream_id,
    user_id,
    started_at,
    ended_at
FROM _internal.itinerary_followers;

COMMENT ON VIEW itinerary_streams IS
'The outings that follow each itinerary. One outing may follow several.';
COMMENT ON COLUMN itinerary_streams.topic IS 'The topic.';
COMMENT ON COLUMN itinerary_streams.itinerary_id IS 'The itinerary.';
COMMENT ON COLUMN itinerary_streams.stream_id IS
'The stream, numbered within its topic by start time.';
COMMENT ON COLUMN itinerary_streams.user_id IS 'The photographer.';
COMMENT ON COLUMN itinerary_streams.started_at IS 'When they first reached its first stop.';
COMMENT ON COLUMN itinerary_streams.ended_at IS
'When they took the last photo of the visit that completed it.';
