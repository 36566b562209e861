-- role: script
-- A build that changed no result keeps its time.
UPDATE builds SET settings = $settings
WHERE topic = $topic;

INSERT OR REPLACE INTO builds
SELECT
    $topic AS topic,
    make_timestamp(epoch_us(now())) AS built_at,
    (
        SELECT max(members.taken_at) FROM _internal.stream_members AS members
        WHERE members.topic = $topic
    ) AS data_through,
    $settings AS settings
WHERE $has_changed;

DELETE FROM _internal.pending_changes
WHERE topic = $topic;

UPDATE _internal.topic_settings SET built_by = $built_by
WHERE topic = $topic;
