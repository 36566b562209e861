-- role: query
-- The codewords that a photo counts for: its top one per descriptor, as in `visits`.
-- The published estimator counts all c of them, by weight.
SELECT
    item,
    descriptor,
    codeword_id,
    if($estimator = 'kernel', weight, 1) AS weight
FROM item_codes
WHERE rank = 1 OR $estimator = 'kernel'
