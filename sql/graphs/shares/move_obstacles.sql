-- role: query
-- One row: how many moves the main descriptor has, and what kept photos from making more.
WITH main_visits AS (
    SELECT runs.*  -- noqa: AM04
    FROM _internal.stream_visits AS runs
    INNER JOIN _internal.main_descriptors AS main
        ON runs.topic = main.topic AND runs.descriptor = main.descriptor
    WHERE runs.topic = $topic
)

SELECT
    (
        SELECT max(main.descriptor) FROM _internal.main_descriptors AS main
        WHERE main.topic = $topic
    ) AS descriptor,
    (
        SELECT count(*) FROM photo_topics
        WHERE photo_topics.topic = $topic
    ) AS photos,
    (
        SELECT count(*) FROM _internal.stream_members AS members
        WHERE members.topic = $topic
    ) AS timed,
    coalesce(sum(photo_count), 0) AS coded,
    count(source_id) AS moves,
    count(*) FILTER (WHERE position > 1 AND source_id IS NULL) AS hidden,
    count(*) FILTER (WHERE position > 1 AND source_id IS NULL AND left_at::TIME = '00:00')
        AS at_midnight,
    count(*) FILTER (WHERE position = 1) AS streams,
    count(*) FILTER (WHERE position = 2) AS moving_streams,
    (
        SELECT count(*) FROM _internal.summary_edges AS edges
        SEMI JOIN main_visits AS departures ON edges.source_id = departures.source_id
        WHERE edges.topic = $topic
    ) AS edges
FROM main_visits
