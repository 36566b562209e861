-- role: query
-- One row per descriptor that has codewords, the one that tells the topic best first.
-- A codeword is shared if three people use it, or if the topic has fewer than five.
-- A descriptor has evidence if its shared codewords reach half as many people as the best one's,
-- with a quarter as many photos and people who move. Of those, the easiest to read wins.
-- A large topic is judged on the people behind about $sample_size photos.
WITH crowd AS (
    SELECT
        count(DISTINCT user_id) AS users,
        greatest(1, least(count(*) // $sample_size, users // 1000))::UBIGINT AS stride
    FROM topic_photo_owners
),

shared AS (
    SELECT codeword_id FROM _internal.codeword_profiles
    WHERE topic = $topic AND (users >= 3 OR (SELECT crowd.users FROM crowd) < 5)
),

sampled AS (
    SELECT * FROM topic_photo_owners
    WHERE hash(user_id) % (SELECT crowd.stride FROM crowd) = 0
),

reached AS (
    SELECT
        codes.descriptor,
        count(DISTINCT sampled.user_id) AS users,
        count(*) AS photo_count
    FROM _internal.photo_codes AS codes
    SEMI JOIN shared ON codes.codeword_id = shared.codeword_id
    INNER JOIN sampled ON codes.photo_id = sampled.photo_id
    WHERE codes.topic = $topic AND codes.rank = 1
    GROUP BY codes.descriptor
),

tours AS (
    SELECT
        visits.descriptor,
        visits.user_id
    FROM _internal.stream_visits AS visits
    SEMI JOIN shared ON visits.codeword_id = shared.codeword_id
    WHERE visits.topic = $topic AND hash(visits.user_id) % (SELECT crowd.stride FROM crowd) = 0
    GROUP BY visits.descriptor, visits.stream_id, visits.leg, visits.user_id
    HAVING min(visits.codeword_id) < max(visits.codeword_id)
),

listed AS (
    SELECT DISTINCT descriptor FROM _internal.codeword_profiles
    WHERE topic = $topic
),

evidence AS (
    SELECT
        listed.descriptor,
        coalesce(any_value(reached.users), 0) AS users,
        coalesce(any_value(reached.photo_count), 0) AS photo_count,
        count(DISTINCT tours.user_id) AS movers
    FROM listed
    LEFT JOIN reached ON listed.descriptor = reached.descriptor
    LEFT JOIN tours ON listed.descriptor = tours.descriptor
    GROUP BY listed.descriptor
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
