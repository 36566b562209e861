-- role: query
-- One row per codeword of a batch's items, which are numbered from its start.
SELECT
    (item - $first_person)::INTEGER AS item,
    codeword_id,
    weight
FROM _internal.item_codes
WHERE topic = $topic AND person BETWEEN $first_person AND $last_person
