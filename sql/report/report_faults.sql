-- role: query
-- One row per kind of fault in a topic's input or results, with how often it occurs.
-- Reasons only: the names of files and rows stay in the database.
SELECT
    'Rows set aside by the topic''s loads' AS kind,
    reason,
    count(*) AS count
FROM rejected_rows
WHERE
    load_id IN (
        SELECT loaded.load_id FROM _internal.load_photos AS loaded
        WHERE loaded.topic = $topic
    )
GROUP BY reason
UNION ALL
SELECT
    'Photos without a usable time' AS kind,
    photos.time_status AS reason,
    count(*) AS count
FROM photos
INNER JOIN photo_topics ON photos.photo_id = photo_topics.photo_id
WHERE photo_topics.topic = $topic AND photos.taken_at IS NULL
GROUP BY photos.time_status
UNION ALL
SELECT
    'Albums whose events are not proved optimal' AS kind,
    status AS reason,
    count(*) AS count
FROM album_solutions
WHERE topic = $topic AND status != 'optimal'
GROUP BY status
ORDER BY kind DESC, count DESC, reason ASC;
