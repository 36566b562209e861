-- role: table
-- One row per codeword. A label that is taken gains the descriptor, and then a number.
WITH fitted AS (
    SELECT
        codeword_id,
        descriptor,
        label,
        descriptor != $codeword_column AS gives_way
    FROM _internal.category_codewords
    WHERE topic = $topic
    UNION ALL
    SELECT
        codeword_id,
        descriptor,
        label,
        TRUE AS gives_way
    FROM _internal.codeword_centres
    WHERE topic = $topic
),

by_user AS (
    SELECT
        codes.codeword_id,
        count(*) AS photo_count,
        avg(owners.lat) AS lat,
        degrees(atan2(avg(sin(radians(owners.lon))), avg(cos(radians(owners.lon))))) AS lon
    FROM _internal.photo_codes AS codes
    INNER JOIN topic_photo_owners AS owners ON codes.photo_id = owners.photo_id
    WHERE codes.topic = $topic AND codes.rank = 1
    GROUP BY codes.codeword_id, owners.user_id
),

totals AS (
    SELECT
        codeword_id,
        count(*) AS users,
        sum(photo_count) AS photo_count,
        round(quantile_disc(lat, 0.5), 6) AS lat,
        round(quantile_disc(lon, 0.5), 6) AS lon
    FROM by_user
    GROUP BY codeword_id
),

qualified AS (
    SELECT
        codeword_id,
        descriptor,
        gives_way,
        if(
            gives_way AND count(DISTINCT descriptor) OVER (PARTITION BY label) > 1,
            label || ' (' || descriptor || ')',
            label
        ) AS label
    FROM fitted
)

SELECT
    qualified.codeword_id,
    qualified.descriptor,
    if(
        row_number() OVER namesakes = 1,
        qualified.label,
        qualified.label || ' #' || qualified.codeword_id
    ) AS label,
    coalesce(totals.users, 0) AS users,
    coalesce(totals.photo_count, 0) AS photo_count,
    totals.lat,
    totals.lon
FROM qualified
LEFT JOIN totals ON qualified.codeword_id = totals.codeword_id
WINDOW namesakes AS (
    PARTITION BY qualified.label ORDER BY qualified.gives_way, qualified.codeword_id
);
