-- role: view
-- One row per person who owns a photo, has a contact or belongs to a group.
CREATE OR REPLACE VIEW users AS
WITH mentions AS (
    SELECT
        user_id,
        photo_id,
        taken_at
    FROM photos
    UNION ALL BY NAME
    SELECT unnest([user_a, user_b]) AS user_id FROM _internal.user_links
    UNION ALL BY NAME
    SELECT user_id FROM _internal.memberships
)

SELECT
    user_id,
    count(photo_id) AS photo_count,
    min(taken_at) AS first_at,
    max(taken_at) AS last_at
FROM mentions
GROUP BY user_id;

COMMENT ON VIEW users IS 'Everyone who owns a photo, has a contact or belongs to a group.';
COMMENT ON COLUMN users.user_id IS 'A Flickr NSID, an alias or a given name.';
COMMENT ON COLUMN users.photo_count IS 'Their photos, in all topics.';
COMMENT ON COLUMN users.first_at IS 'When their first photo was taken.';
COMMENT ON COLUMN users.last_at IS 'When their last photo was taken.';
