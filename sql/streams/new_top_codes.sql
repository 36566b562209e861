-- role: query
-- One row per new item and descriptor that it has: its top codeword.
SELECT
    item,
    descriptor,
    codeword_id
FROM _internal.item_codes
WHERE topic = $topic AND person > $after AND rank = 1
