-- role: macro
-- One row per photo that follows another at a later time: its weight w(i) of eq. 6.
CREATE OR REPLACE MACRO kernel_weights(topic, minute) AS TABLE  -- noqa: CP05
    WITH args AS (
        SELECT
            known_topic(topic) AS wanted_topic,
            CASE
                WHEN minute BETWEEN 0 AND 1440 THEN minute
                ELSE error('The minute counts from midnight: give a number from 0 to 1440.')
            END AS wanted_minute
    ),

    closeness AS (
        SELECT
            later.stream_id,
            later.position,
            later.photo_id,
            later.user_id,
            later.taken_at,
            clock_kernel(
                args.wanted_minute,
                _internal.minute_of_day(later.taken_at),
                (builds.settings ->> 'bandwidth')::DOUBLE
            ) AS kernel
        FROM args
        INNER JOIN builds ON args.wanted_topic = builds.topic
        INNER JOIN stream_photos AS later ON builds.topic = later.topic
        INNER JOIN stream_photos AS earlier
            ON
                later.topic = earlier.topic
                AND later.stream_id = earlier.stream_id
                AND later.position - 1 = earlier.position
                AND later.taken_at != earlier.taken_at
    )

    SELECT
        closeness.stream_id,
        closeness.position,
        closeness.photo_id,
        closeness.user_id,
        closeness.taken_at,
        coalesce(closeness.kernel / nullif(sum(closeness.kernel) OVER (), 0), 0) AS weight
    FROM closeness;

COMMENT ON MACRO TABLE kernel_weights IS  -- noqa: PRS
'Each photo''s weight in the graph of a minute after midnight, by time of day alone. Sums to 1.';
