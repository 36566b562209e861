-- role: view
CREATE OR REPLACE VIEW albums AS
SELECT
    members.topic,
    members.album_id,
    arg_min(members.user_id, members.position) AS user_id,
    min(titles.title) AS title,
    min(members.taken_at) AS started_at,
    max(members.taken_at) AS ended_at,
    count(*) AS photo_count
FROM _internal.album_members AS members
LEFT JOIN _internal.source_albums AS titles ON members.album_id = titles.album_id
GROUP BY members.topic, members.album_id;

COMMENT ON VIEW albums IS 'The source''s albums, and one user''s other photos within album_window.';
COMMENT ON COLUMN albums.topic IS 'The topic.';
COMMENT ON COLUMN albums.album_id IS 'The source''s id, or one that starts with window-.';
COMMENT ON COLUMN albums.user_id IS 'Who took its first photo.';
COMMENT ON COLUMN albums.title IS 'The source''s title for it.';
COMMENT ON COLUMN albums.started_at IS 'When its first photo was taken.';
COMMENT ON COLUMN albums.ended_at IS 'When its last photo was taken.';
COMMENT ON COLUMN albums.photo_count IS 'How many of the topic''s photos it holds.';
