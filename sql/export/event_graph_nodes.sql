-- role: query
-- One row per event but the miscellaneous one, as a node of a graph file.
SELECT
    topic || ':' || event_id AS id,
    name AS label,
    topic,
    usual_position,
    users,
    album_count,
    photo_count
FROM events
WHERE NOT is_misc
ORDER BY topic, event_id;
