-- role: query
-- One row per descriptor that has codewords, the one that tells the topic best first.
-- A codeword is shared if three people use it, or if fewer than five have any.
-- A descriptor has evidence if its shared codewords reach half as many people as the best one's,
-- with a quarter as many photos and people who move. Of those, the easiest to read wins.
WITH shared AS (
    SELECT
        descriptor,
        codeword_id
    FROM _internal.codeword_profiles
    WHERE
        topic = $topic AND (
            users >= 3 OR (
                SELECT count(DISTINCT crowd.user_id) FROM _internal.codeword_users AS crowd
                WHERE crowd.topic = $topic
            ) < 5
        )
),

reached AS (
    SELECT
        shared.descriptor,
        count(DISTINCT uses.user_id) AS users,
        sum(uses.photo_count) AS photo_count
    FROM _internal.codeword_users AS uses
    INNER JOIN shared ON uses.codeword_id = shared.codeword_id
    WHERE uses.topic = $topic
    GROUP BY shared.descriptor
),

tours AS (
    SELECT
        visits.descriptor,
        visits.person
    FROM _internal.stream_visits AS visits
    SEMI JOIN shared ON visits.codeword_id = shared.codeword_id
    WHERE visits.topic = $topic
    GROUP BY visits.descriptor, visits.outing, visits.leg, visits.person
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
        count(DISTINCT tours.person) AS movers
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
