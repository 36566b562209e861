-- role: view
CREATE OR REPLACE VIEW events AS
WITH centres AS (
    SELECT centres.* FROM _internal.event_centres AS centres
    SEMI JOIN _internal.merged_events AS merged
        ON centres.topic = merged.topic AND centres.event_id = merged.event_id
),

given AS (
    SELECT names.* FROM _internal.user_names AS names
    SEMI JOIN centres ON names.topic = centres.topic AND names.id = centres.event_id
    WHERE names.kind = 'event'
)

SELECT
    centres.topic,
    centres.event_id,
    CASE
        WHEN own.name IS NOT NULL THEN own.name
        WHEN taken.name IS NOT NULL THEN centres.name || ' #' || centres.event_id
        ELSE centres.name
    END AS name,
    centres.event_id = 0 AS is_misc,
    coalesce(profiles.photo_count, 0) AS photo_count,
    coalesce(profiles.album_count, 0) AS album_count,
    coalesce(profiles.users, 0) AS users,
    CASE WHEN ordered.event_id IS NOT NULL THEN profiles.usual_position END AS usual_position,
    ordered.event_id IS NOT NULL AS has_order
FROM centres
LEFT JOIN _internal.event_profiles AS profiles
    ON centres.topic = profiles.topic AND centres.event_id = profiles.event_id
LEFT JOIN _internal.ordered_events AS ordered
    ON centres.topic = ordered.topic AND centres.event_id = ordered.event_id
LEFT JOIN given AS own ON centres.topic = own.topic AND centres.event_id = own.id
LEFT JOIN given AS taken ON centres.topic = taken.topic AND centres.name = taken.name;

COMMENT ON VIEW events IS 'The prototypical events of a topic''s albums.';
COMMENT ON COLUMN events.topic IS 'The topic.';
COMMENT ON COLUMN events.event_id IS 'Unique in its topic, and never given a new meaning.';
COMMENT ON COLUMN events.name IS
'Its most telling words, or the name given to it. Unique in its topic.';
COMMENT ON COLUMN events.is_misc IS 'True for event 0, which takes the photos that fit no other.';
COMMENT ON COLUMN events.photo_count IS 'Its rows in photo_events.';
COMMENT ON COLUMN events.album_count IS 'How many albums have it.';
COMMENT ON COLUMN events.users IS 'How many people have a photo in it.';
COMMENT ON COLUMN events.usual_position IS
'Where it comes in an album, from 0 (start) to 1 (end), averaged over people. NULL for a theme.';
COMMENT ON COLUMN events.has_order IS
'True if its place in albums is beyond chance, with people as the sample. Otherwise it is a theme.';
