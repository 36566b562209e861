-- role: query
-- The photos that events and their order are fitted on: albums drawn from each user in turn.
-- No one gives much more than four times the median user, so the events are the crowd's. That is
-- the rule of `user_limit`, but met by leaving albums out, as order is read from neighbours. A
-- longer album is thinned evenly. Hashing the ids makes the sample independent of row order.
WITH usable AS NOT MATERIALIZED (
    SELECT members.* FROM _internal.album_members AS members
    SEMI JOIN photos_with_content ON members.photo_id = photos_with_content.photo_id
    WHERE members.topic = $topic
),

sizes AS MATERIALIZED (
    SELECT
        album_id,
        min(hash(user_id)) AS person,
        count(*) AS photo_count,
        md5($seed::VARCHAR || album_id) AS draw
    FROM usable
    GROUP BY album_id
),

totals AS (
    SELECT sum(photo_count) AS photo_count FROM sizes
    GROUP BY person
),

allowance AS (
    SELECT greatest(60, 4 * median(photo_count)) AS photos_per_user FROM totals
),

thinned AS (
    SELECT
        sizes.*,
        allowance.photos_per_user,
        least(sizes.photo_count, allowance.photos_per_user, 1000)::BIGINT AS kept
    FROM sizes
    CROSS JOIN allowance
),

allowed AS (
    SELECT
        *,
        row_number() OVER by_user AS turn
    FROM thinned
    WINDOW by_user AS (PARTITION BY person ORDER BY draw, album_id)
    QUALIFY sum(kept) OVER by_user - kept < photos_per_user
),

drawn AS (
    SELECT * FROM allowed
    QUALIFY sum(kept) OVER (ORDER BY turn, draw, album_id) - kept < 20000
)

SELECT
    usable.album_id,
    usable.position,
    usable.photo_id,
    usable.user_id,
    usable.taken_at,
    usable.is_ordered,
    usable.unit
FROM usable
INNER JOIN drawn ON usable.album_id = drawn.album_id
QUALIFY
    row_number() OVER (PARTITION BY usable.album_id ORDER BY usable.position) * drawn.kept
    % drawn.photo_count < drawn.kept;
