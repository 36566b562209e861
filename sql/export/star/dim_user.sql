-- role: query
-- One row per person.
SELECT
    users.user_id,
    users.photo_count,
    users.first_at,
    users.last_at
FROM users
ORDER BY users.user_id;
