-- role: script
-- inputs: fresh_records
-- Stores the photos that have one record and are new.
INSERT INTO photos BY NAME
SELECT
    * EXCLUDE ( -- noqa: AM04
        file, place, detail, problem, is_match, is_excluded, hides_position, topic, album_id, path,
        member, extras
    )
FROM fresh_records;

INSERT INTO photo_topics
SELECT
    coalesce(topic, $default_topic) AS topic,
    photo_id
FROM fresh_records;
