-- Topics that were never built, or whose sources have changed since.
SELECT known.topic
FROM _internal.topic_settings AS known
WHERE
    known.topic NOT IN (SELECT builds.topic FROM builds)
    OR known.topic IN (SELECT changes.topic FROM _internal.pending_changes AS changes)
ORDER BY known.topic;
