-- role: query
-- `chain_links` for an audience (eq. 7): each is lifted by how much more than the crowd
-- the audience takes it. With equal weights every lift is 1.
WITH favoured AS (
    SELECT
        moves.source_id,
        moves.target_id,
        sum(moves.weight * coalesce(sides.weight, 1)) AS moves
    FROM chain_moves AS moves
    LEFT JOIN side_weights AS sides ON moves.outing = sides.outing
    GROUP BY moves.source_id, moves.target_id
),

lifted AS (
    SELECT
        links.descriptor,
        links.source_id,
        links.target_id,
        links.probability,
        links.log_gap,
        coalesce(sum(favoured.moves) OVER source / nullif(sum(links.moves) OVER source, 0), 0)
            AS audience_share,
        (coalesce(favoured.moves, 0) + 1) / (links.moves * audience_share + 1) AS lift
    FROM _internal.chain_links AS links
    LEFT JOIN favoured
        ON links.source_id = favoured.source_id AND links.target_id = favoured.target_id
    WHERE links.topic = $topic
    WINDOW source AS (PARTITION BY links.source_id)
)

SELECT
    descriptor,
    source_id,
    target_id,
    log_gap,
    coalesce(
        probability * lift * sum(probability) OVER source
        / nullif(sum(probability * lift) OVER source, 0),
        0
    ) AS probability
FROM lifted
WINDOW source AS (PARTITION BY source_id)
