-- role: query
-- One row: whether the user exists, and whether the friend and place kernels have any input.
SELECT
    $for_user::VARCHAR IN (SELECT users.user_id FROM users) AS is_known,
    (SELECT count(*) FROM friend_kernel) > 0 AS has_friends,
    (SELECT count(*) FROM place_kernel) > 0 AS has_positions;
