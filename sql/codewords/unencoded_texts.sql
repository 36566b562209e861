-- role: query
-- One row per photo whose words are yet to be encoded, numbered from 0.
SELECT
    row_number() OVER () - 1 AS row_index,
    texts.photo_id,
    texts.digest,
    texts.terms,
    texts.tag_terms
FROM _internal.photo_texts AS texts
ANTI JOIN encoded_photos AS done ON texts.photo_id = done.photo_id AND done.descriptor = 'text'
WHERE texts.topic = $topic AND (len(texts.terms) > 0 OR len(texts.tag_terms) > 0) AND (
    $sees_all OR texts.photo_id IN (SELECT seen.photo_id FROM revisited_photos AS seen)
);
