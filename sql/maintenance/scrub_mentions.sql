-- role: script
-- Takes a forgotten person out of the records of loads, and out of other people's photos, albums
-- and groups. Returns the topics whose text has changed. mentions.py explains the patterns.
DELETE FROM rejected_rows
WHERE regexp_matches(concat_ws(' ', source, detail, photo_id), $anywhere);

UPDATE loads SET sources = _internal.without_mentions(sources, $anywhere)
WHERE regexp_matches(sources, $anywhere);

CREATE OR REPLACE TEMP TABLE mentioning_photos AS
SELECT photo_id FROM photos
WHERE
    regexp_matches(concat_ws(' ', title, description, tags, machine_tags, taken_raw), $in_text)
    OR regexp_matches(license, $in_text)
UNION
SELECT photo_id FROM photo_extras
WHERE regexp_matches(value, $in_text);

UPDATE photos SET
    title = _internal.without_mentions(title, $in_text),
    description = _internal.without_mentions(description, $in_text),
    taken_raw = _internal.without_mentions(taken_raw, $in_text),
    license = _internal.without_mentions(license, $in_text),
    tags = nullif(list_filter(tags, LAMBDA tag: NOT regexp_matches(tag, $in_text)), []),
    machine_tags = nullif(
        list_filter(machine_tags, LAMBDA tag: NOT regexp_matches(tag, $in_text)), []
    )
WHERE photo_id IN (SELECT mentioning_photos.photo_id FROM mentioning_photos);

DELETE FROM photo_extras
WHERE regexp_matches(value, $in_text);

UPDATE photos SET image_url = NULL
WHERE regexp_matches(image_url, $in_key);

DELETE FROM _internal.dead_links
WHERE regexp_matches(url, $in_key);

UPDATE _internal.user_names SET name = _internal.without_mentions(name, $in_text)
WHERE regexp_matches(name, $in_text);

UPDATE _internal.source_albums SET title = _internal.without_mentions(title, $in_text)
WHERE regexp_matches(title, $in_text);

UPDATE _internal.memberships SET group_name = _internal.without_mentions(group_name, $in_text)
WHERE regexp_matches(group_name, $in_text);

SELECT DISTINCT topic FROM photo_topics
WHERE photo_id IN (SELECT mentioning_photos.photo_id FROM mentioning_photos);
