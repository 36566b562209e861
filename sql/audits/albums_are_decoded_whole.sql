-- role: audit
-- In a topic with events, each photo of each album has exactly one event, and that event exists.
SELECT
    members.topic,
    members.album_id,
    members.photo_id
FROM _internal.album_members AS members
SEMI JOIN _internal.event_centres AS fitted ON members.topic = fitted.topic
LEFT JOIN photo_events
    ON
        members.topic = photo_events.topic
        AND members.album_id = photo_events.album_id
        AND members.photo_id = photo_events.photo_id
GROUP BY members.topic, members.album_id, members.photo_id
HAVING count(photo_events.event_id) <> 1;
