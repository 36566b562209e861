-- role: query
-- One row per event that has photos, in the usual order, and then per theme, by its people.
WITH typical AS (
    SELECT
        event_id,
        list(caption ORDER BY rank) AS captions
    FROM event_captions
    WHERE topic = $topic AND rank <= 3
    GROUP BY event_id
)

SELECT
    events.event_id,
    events.name,
    events.has_order,
    events.photo_count,
    events.album_count,
    events.users,
    events.usual_position,
    coalesce(typical.captions, []) AS captions
FROM events
LEFT JOIN typical ON events.event_id = typical.event_id
WHERE events.topic = $topic AND NOT events.is_misc AND events.photo_count > 0
ORDER BY round(events.usual_position, 6) ASC NULLS LAST, events.users DESC, events.event_id ASC;
