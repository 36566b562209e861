-- role: query
-- One row per codeword of a photo in a stream: the non-zeros of the paper's x.
SELECT
    items.item,
    codes.descriptor,
    codes.codeword_id,
    codes.rank,
    codes.weight
FROM _internal.photo_codes AS codes
INNER JOIN stream_items AS items ON codes.photo_id = items.photo_id
WHERE codes.topic = $topic;
