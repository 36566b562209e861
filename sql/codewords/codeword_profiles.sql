-- role: table
-- One row per codeword that has not been merged into another. Only places have a position.
-- A label that is taken gains the descriptor, and then a number.
WITH totals AS (
    SELECT
        codeword_id,
        count(*) AS users,
        sum(photo_count) AS photo_count,
        round(quantile_disc(lat, 0.5), 6) AS lat,
        round(quantile_disc(lon, 0.5), 6) AS lon
    FROM _internal.codeword_users
    WHERE topic = $topic
    GROUP BY codeword_id
),

qualified AS (
    SELECT
        codeword_id,
        descriptor,
        precedence,
        descriptor = 'position'
        OR descriptor IN (SELECT given.descriptor FROM place_descriptors AS given) AS is_place,
        if(
            precedence = 2 AND count(DISTINCT descriptor) OVER namesakes > 1
            OR precedence > min(precedence) OVER namesakes,
            label || ' (' || descriptor || ')',
            label
        ) AS label
    FROM fitted_codewords
    WHERE codeword_id = shown_id
    WINDOW namesakes AS (PARTITION BY _internal.folded(fitted_codewords.label))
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
    if(qualified.is_place, coalesce(own.lat, totals.lat), NULL) AS lat,
    if(qualified.is_place, coalesce(own.lon, totals.lon), NULL) AS lon
FROM qualified
LEFT JOIN totals ON qualified.codeword_id = totals.codeword_id
LEFT JOIN _internal.places AS own
    ON own.topic = $topic AND own.is_own AND qualified.codeword_id = own.codeword_id
WINDOW namesakes AS (
    PARTITION BY _internal.folded(qualified.label)
    ORDER BY qualified.precedence, qualified.codeword_id
);
