-- role: script
-- Takes a forgotten person out of the records of loads, and out of other people's text.
-- `$anywhere` matches any of their names as a word; `$in_text` only where it must be them.
DELETE FROM rejected_rows
WHERE regexp_matches(concat_ws(' ', source, location, reason, detail), $anywhere);

UPDATE loads SET sources = regexp_replace(sources, $anywhere, '\1[forgotten]\2', 'g')
WHERE regexp_matches(sources, $anywhere);

DELETE FROM photo_extras
WHERE regexp_matches(value, $in_text);

UPDATE _internal.source_albums SET title = regexp_replace(title, $in_text, '\1[forgotten]\2', 'g')
WHERE regexp_matches(title, $in_text);

CREATE OR REPLACE TEMP TABLE mentioning_photos AS
SELECT photo_id FROM photos
WHERE regexp_matches(concat_ws(' ', title, description, tags, machine_tags), $in_text);

UPDATE photos SET
    title = regexp_replace(title, $in_text, '\1[forgotten]\2', 'g'),
    description = regexp_replace(description, $in_text, '\1[forgotten]\2', 'g'),
    tags = list_filter(tags, LAMBDA tag: NOT regexp_matches(tag, $in_text)),
    machine_tags = list_filter(machine_tags, LAMBDA tag: NOT regexp_matches(tag, $in_text))
WHERE photo_id IN (SELECT mentioning_photos.photo_id FROM mentioning_photos);

SELECT DISTINCT topic FROM photo_topics
WHERE photo_id IN (SELECT mentioning_photos.photo_id FROM mentioning_photos);
