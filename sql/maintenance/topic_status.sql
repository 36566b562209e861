-- role: query
-- One row: how much of a topic is loaded and built.
SELECT
    $topic AS topic,
    count(*) AS photos,
    count(*) FILTER (WHERE photos.taken_at IS NULL) AS undated,
    count(DISTINCT photos.user_id) AS users,
    (
        SELECT count(*) FROM streams
        WHERE streams.topic = $topic
    ) AS streams,
    (
        SELECT count(*) FROM codewords
        WHERE codewords.topic = $topic
    ) AS codewords,
    (
        SELECT count(*) FROM albums
        WHERE albums.topic = $topic
    ) AS albums,
    (
        SELECT count(*) FROM events
        WHERE events.topic = $topic
    ) AS events,
    (
        SELECT date_trunc('second', builds.built_at) FROM builds
        WHERE builds.topic = $topic)
        AS built_at,
    (
        SELECT string_agg(DISTINCT steps.skipped, ' ' ORDER BY steps.skipped)
        FROM _internal.build_steps AS steps
        WHERE steps.topic = $topic AND steps.skipped != ''
    ) AS skipped
FROM photo_topics
INNER JOIN photos ON photo_topics.photo_id = photos.photo_id
WHERE photo_topics.topic = $topic;
