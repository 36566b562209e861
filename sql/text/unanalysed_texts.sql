-- role: query
-- One row per photo whose text is new.
SELECT
    own_texts.photo_id,
    own_texts.digest,
    own_texts.title,
    own_texts.description,
    array_to_string(own_texts.tags, chr(10)) AS tags
FROM own_texts
ANTI JOIN _internal.photo_texts AS known
    ON own_texts.photo_id = known.photo_id AND known.topic = $topic
