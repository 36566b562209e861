-- role: script
-- idle without: photo_codes, codeless_photos
-- Keeps only the results for photos that are as they were. Categories are quick to redo.
-- A photo that has gained a position loses the place that its words gave it, and the reverse.
CREATE TEMP TABLE current_inputs AS
SELECT
    photo_id,
    hash(descriptor, digest) AS input
FROM clustered_photos
UNION ALL
SELECT
    photo_id,
    hash('position', digest) AS input
FROM unlocated_photos;

DELETE FROM _internal.photo_codes AS known
WHERE known.topic = $topic AND (
    $sees_all OR known.photo_id IN (SELECT seen.photo_id FROM revisited_photos AS seen)
) AND NOT EXISTS (
    SELECT 1 FROM current_inputs AS kept
    WHERE kept.photo_id = known.photo_id AND kept.input = hash(known.descriptor, known.digest)
);

DELETE FROM _internal.codeless_photos AS known
WHERE known.topic = $topic AND (
    $sees_all OR known.photo_id IN (SELECT seen.photo_id FROM revisited_photos AS seen)
) AND NOT EXISTS (
    SELECT 1 FROM current_inputs AS kept
    WHERE kept.photo_id = known.photo_id AND kept.input = hash(known.descriptor, known.digest)
);

DROP TABLE current_inputs;
