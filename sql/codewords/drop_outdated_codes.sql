-- role: script
-- Keeps only the results for photos that are as they were. Categories are quick to redo.
-- A photo that has gained a position loses the place that its words gave it, and the reverse.
CREATE TEMP TABLE current_inputs AS
SELECT hash(photo_id, descriptor, digest) AS input FROM clustered_photos
UNION ALL
SELECT hash(photo_id, 'position', digest) AS input FROM unlocated_photos;

DELETE FROM _internal.photo_codes
WHERE
    topic = $topic
    AND hash(photo_id, descriptor, digest) NOT IN (SELECT kept.input FROM current_inputs AS kept);

DELETE FROM _internal.codeless_photos
WHERE
    topic = $topic
    AND hash(photo_id, descriptor, digest) NOT IN (SELECT kept.input FROM current_inputs AS kept);

DROP TABLE current_inputs;
