-- role: script
-- idle without: album_members
-- Removes the albums of each origin whose photos have changed. Unchanged photos cancel out.
DELETE FROM _internal.album_members
WHERE topic = $topic AND origin IN (
    WITH then_and_now AS (
        SELECT
            stored.origin,
            stored.source_digest
        FROM _internal.album_members AS stored
        WHERE
            stored.topic = $topic AND (
                $sees_all OR stored.user_id IN (SELECT seen.user_id FROM revisited_photos AS seen)
            )
        UNION ALL
        SELECT
            album_sources.origin,
            album_sources.source_digest
        FROM album_sources
    )

    SELECT then_and_now.origin FROM then_and_now
    GROUP BY then_and_now.origin
    HAVING bit_xor(then_and_now.source_digest) <> 0
);
