-- role: query
-- One row per codeword of a new item: the non-zeros of the paper's x.
-- They are stored in order, so that a range of people can be read without the rest.
SELECT
    items.person,
    items.item,
    codes.descriptor,
    codes.codeword_id,
    codes.rank,
    codes.weight
FROM _internal.photo_codes AS codes
INNER JOIN new_items AS items ON codes.photo_id = items.photo_id
WHERE codes.topic = $topic
ORDER BY items.item;
