-- role: macro
-- One row per pair of photos and pair of their codewords: the product of the two weights.
CREATE OR REPLACE MACRO _internal.code_products(wanted_topic) AS TABLE  -- noqa: CP05
    WITH codes AS NOT MATERIALIZED (
        FROM _internal.item_codes
        WHERE topic = wanted_topic
    )

    SELECT
        pairs.person,
        pairs.outing,
        pairs.lag,
        pairs.minute,
        pairs.gap_seconds,
        sources.codeword_id AS source_id,
        targets.codeword_id AS target_id,
        targets.descriptor AS target_descriptor,
        sources.weight * targets.weight AS product
    FROM _internal.photo_pairs AS pairs
    INNER JOIN codes AS sources ON pairs.source_item = sources.item
    INNER JOIN codes AS targets ON pairs.target_item = targets.item
    WHERE pairs.topic = wanted_topic;
