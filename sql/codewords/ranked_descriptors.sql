-- role: query
-- One row per descriptor that has codewords, the one that tells the topic best first.
-- A codeword is shared if three people use it, or if the topic has fewer than five.
-- A descriptor has evidence if its shared codewords reach half as many people as the best one's,
-- with a quarter as many photos and people who move. Of those, the easiest to read wins.
WITH crowd AS (
    SELECT count(DISTINCT user_id) AS users FROM topic_photo_owners
),

shared AS (
    SELECT codeword_id FROM _internal.codeword_profiles
    WHERE topic = $topic AND (users >= 3 OR (SELECT crowd.users FROM crowd) < 5)
),

reached AS (
    SELECT
        codes.descriptor,
        count(DISTINCT owners.user_id) FILTER (WHERE shared.codeword_id IS NOT NULL) AS users,
        count(shared.codeword_id) AS photo_count
    FROM _internal.photo_codes AS codes
    INNER JOIN topic_photo_owners AS owners ON codes.photo_id = owners.photo_id
    LEFT JOIN shared ON codes.codeword_id = shared.codeword_id
    WHERE codes.topic = $topic AND codes.rank = 1
    GROUP BY codes.descriptor
),

tours AS (
    SELECT
        visits.descriptor,
        visits.user_id
    FROM _internal.stream_visits AS visits
    SEMI JOIN shared ON visits.codeword_id = shared.codeword_id
    WHERE visits.topic = $topic
    GROUP BY visits.descriptor, visits.stream_id, visits.leg, visits.user_id
    HAVING min(visits.codeword_id) < max(visits.codeword_id)
),

evidence AS (
    SELECT
        reached.*,
        count(DISTINCT tours.user_id) AS movers
    FROM reached
    LEFT JOIN tours ON reached.descriptor = tours.descriptor
    GROUP BY ALL
)

SELECT descriptor
FROM evidence
ORDER BY
    descriptor = $codeword_column DESC,
    2 * users >= max(users) OVER () AND 4 * photo_count >= max(photo_count) OVER () DESC,
    4 * movers >= max(movers) OVER () DESC,
    descriptor != 'scene' AND descriptor IN (
        SELECT given.descriptor FROM _internal.category_codewords AS given
        WHERE given.topic = $topic
    ) DESC,
    list_position(['position', 'text', 'scene', 'deep'], descriptor) ASC,
    movers DESC,
    descriptor ASC;
