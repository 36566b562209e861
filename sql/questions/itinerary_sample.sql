-- role: query
-- idle without: long_outings
-- The visits that itineraries are sought in, in order, with the main descriptor's first. People are
-- drawn whole, up to 500 visits each and 100,000 per descriptor. `clock` rises with the time.
WITH limited AS (
    SELECT
        runs.descriptor,
        runs.stream_id,
        runs.position,
        runs.user_id,
        runs.codeword_id,
        runs.moment
    FROM _internal.stream_visits AS runs
    SEMI JOIN long_outings
        ON runs.descriptor = long_outings.descriptor AND runs.stream_id = long_outings.stream_id
    WHERE runs.topic = $topic
    QUALIFY
        row_number() OVER (
            PARTITION BY runs.descriptor, runs.user_id
            ORDER BY hash($seed::INTEGER, runs.stream_id), runs.position
        ) <= 500
),

people AS (
    SELECT
        descriptor,
        user_id,
        row_number() OVER drawn - 1 AS person
    FROM limited
    GROUP BY descriptor, user_id
    WINDOW drawn AS (PARTITION BY descriptor ORDER BY md5(concat($seed, ':', user_id)))
    QUALIFY sum(count(*)) OVER drawn <= 100000
)

SELECT
    limited.descriptor,
    people.person,
    limited.stream_id,
    limited.codeword_id,
    dense_rank() OVER (ORDER BY limited.stream_id, limited.moment) AS clock
FROM limited
INNER JOIN people ON limited.descriptor = people.descriptor AND limited.user_id = people.user_id
INNER JOIN _internal.main_descriptors AS main ON main.topic = $topic
ORDER BY limited.descriptor != main.descriptor, limited.descriptor, clock, limited.position
