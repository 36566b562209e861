-- One row: whether the user exists, and whether the friend and place kernels have anything to go on.
SELECT
    EXISTS (
        SELECT 1 FROM users
        WHERE users.user_id = $for_user::VARCHAR
    ) AS is_known,
    EXISTS (SELECT 1 FROM friend_kernel) AS has_friends,
    EXISTS (SELECT 1 FROM place_kernel) AS has_positions;
