-- role: query
-- idle without: $for_user, $month, $near_lat
-- One row per stream: the kernels of eq. 7 for friendship, month and place, multiplied.
-- A kernel whose argument is NULL is 1. All streams share a floor worth five users, so that
-- the crowd's story shows through where nobody close to the request has been.
-- The crowd's own weights are all 1, and it has no rows.
WITH streams AS MATERIALIZED (
    SELECT
        stream_id,
        user_id,
        photos_before,
        (6 - abs(abs(month(taken_at) - $month::INTEGER) - 6)) / $month_bandwidth AS season_distance
    FROM _internal.stream_members
    WHERE
        topic = $topic
        AND position = 1
        AND coalesce($for_user::VARCHAR, $month::VARCHAR, $near_lat::VARCHAR) IS NOT NULL
),

product AS (
    SELECT
        people.person + streams.photos_before AS outing,
        coalesce(friends.weight, 1)
        * coalesce(places.weight, 1)
        * coalesce(exp(-pow(streams.season_distance, 2) / 2), 1) AS kernel
    FROM streams
    INNER JOIN _internal.stream_people AS people
        ON streams.user_id = people.user_id AND people.topic = $topic
    LEFT JOIN friend_kernel AS friends ON streams.user_id = friends.user_id
    LEFT JOIN place_kernel AS places ON streams.stream_id = places.stream_id
),

floors AS (SELECT least(0.1, 5 / count(DISTINCT user_id)) AS floor FROM streams)

SELECT
    product.outing,
    1 - (1 - floors.floor) * (1 - product.kernel) AS weight
FROM product
CROSS JOIN floors;
