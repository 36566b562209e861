-- role: query
-- The photos that places are found, named and matched by, with the centre of their square cell.
-- A topic with over $sample_size positions gives whole people, in the order of their hash, but at
-- most about a hundredth of the sample from each.
WITH people AS (
    SELECT
        user_id,
        count(*) AS photo_count,
        if(sum(count(*)) OVER () > $sample_size, least(count(*), $sample_size // 100), count(*))
            AS quota
    FROM topic_photo_owners
    WHERE lat IS NOT NULL AND lon IS NOT NULL
    GROUP BY user_id
),

drawn AS (
    SELECT * FROM people
    QUALIFY sum(quota) OVER (ORDER BY hash(user_id), user_id) <= $sample_size
),

banded AS (
    SELECT
        owners.*,
        $cell_size / 111195 AS height,
        round(owners.lat / height) * height AS cell_lat,
        height / greatest(cos(radians(cell_lat)), 1e-6) AS width
    FROM topic_photo_owners AS owners
    INNER JOIN drawn ON owners.user_id = drawn.user_id
    WHERE
        owners.lat IS NOT NULL AND owners.lon IS NOT NULL
        AND hash(owners.photo_id) % drawn.photo_count::UBIGINT < drawn.quota
)

SELECT
    (row_number() OVER (ORDER BY photo_id))::INTEGER AS sample_row,
    photo_id,
    user_id,
    lat,
    lon,
    cell_lat,
    round(lon / width) * width AS cell_lon
FROM banded;
