-- role: query
-- One row per photo with a usable time. `moment` orders them even where a clock goes back.
WITH shifted AS MATERIALIZED (FROM _internal.photo_moments)

SELECT
    ours.photo_id,
    ours.user_id,
    ours.taken_at,
    coalesce(shifted.moment, ours.taken_at) AS moment
FROM topic_photo_owners AS ours
LEFT JOIN shifted ON ours.photo_id = shifted.photo_id
WHERE ours.taken_at IS NOT NULL
