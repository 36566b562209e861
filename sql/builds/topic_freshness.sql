-- role: query
-- One row for the topic, or for each if that is NULL: whether it lacks a build of what is loaded,
-- and the digest of the code that built it.
SELECT
    known.topic,
    known.topic NOT IN (SELECT builds.topic FROM builds)
    OR known.topic IN (SELECT changes.topic FROM _internal.pending_changes AS changes)
        AS has_new_data,
    known.built_by
FROM _internal.topic_settings AS known
WHERE known.topic = coalesce($topic::VARCHAR, known.topic)
ORDER BY known.topic;
