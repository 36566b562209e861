-- One row per pair of consecutive photos and pair of their codewords of one descriptor.
SELECT
    pairs.stream_id,
    pairs.user_id,
    pairs.target_item AS item,
    sources.descriptor,
    sources.codeword_id AS source_id,
    targets.codeword_id AS target_id,
    pairs.minute,
    pairs.gap_seconds,
    sources.weight * targets.weight AS weight
FROM photo_pairs AS pairs
INNER JOIN counted_codes AS sources ON pairs.source_item = sources.item
INNER JOIN counted_codes AS targets
    ON pairs.target_item = targets.item AND sources.descriptor = targets.descriptor
WHERE pairs.lag = 1
