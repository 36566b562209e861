-- role: query
-- One row per pair of consecutive photos and pair of their codewords of one descriptor.
-- Two stages, lest the planner join the two sides by their descriptor alone.
WITH origins AS MATERIALIZED (
    SELECT
        pairs.stream_id,
        pairs.user_id,
        pairs.target_item AS item,
        sources.descriptor,
        sources.codeword_id AS source_id,
        pairs.minute,
        pairs.gap_seconds,
        sources.weight
    FROM photo_pairs AS pairs
    INNER JOIN counted_codes AS sources ON pairs.source_item = sources.item
    WHERE pairs.lag = 1
)

SELECT
    origins.* EXCLUDE (weight),
    targets.codeword_id AS target_id,
    origins.weight * targets.weight AS weight
FROM origins
INNER JOIN counted_codes AS targets
    ON origins.item = targets.item AND origins.descriptor = targets.descriptor
