-- role: view
-- One row per topic and photographer.
CREATE OR REPLACE VIEW topic_users AS
SELECT
    photo_topics.topic,
    photos.user_id,
    min(photos.taken_at) AS first_at,
    max(photos.taken_at) AS last_at,
    count(DISTINCT photos.taken_at::DATE) AS active_days,
    count(*) AS photo_count
FROM photo_topics
INNER JOIN photos ON photo_topics.photo_id = photos.photo_id
GROUP BY photo_topics.topic, photos.user_id;

COMMENT ON VIEW topic_users IS 'The photographers of each topic, and when they were active.';
COMMENT ON COLUMN topic_users.topic IS 'The topic.';
COMMENT ON COLUMN topic_users.user_id IS 'The photographer.';
COMMENT ON COLUMN topic_users.first_at IS 'When their first photo of the topic was taken.';
COMMENT ON COLUMN topic_users.last_at IS 'When their last photo of the topic was taken.';
COMMENT ON COLUMN topic_users.active_days IS 'On how many days they took one.';
COMMENT ON COLUMN topic_users.photo_count IS 'Their photos in the topic, with or without a time.';
