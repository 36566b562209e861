-- role: view
CREATE OR REPLACE VIEW stream_loads AS
WITH first_loads AS (
    SELECT
        topic,
        photo_id,
        min(load_id) AS load_id
    FROM _internal.load_photos
    GROUP BY topic, photo_id
)

SELECT
    members.topic,
    members.stream_id,
    max(first_loads.load_id) AS load_id
FROM _internal.stream_members AS members
INNER JOIN first_loads
    ON members.topic = first_loads.topic AND members.photo_id = first_loads.photo_id
GROUP BY members.topic, members.stream_id;

COMMENT ON VIEW stream_loads IS 'For each stream, the load that completed it.';
COMMENT ON COLUMN stream_loads.topic IS 'The topic.';
COMMENT ON COLUMN stream_loads.stream_id IS 'The stream, numbered within its topic by start time.';
COMMENT ON COLUMN stream_loads.load_id IS
'The latest load that brought the topic a new photo of it.';
