-- role: query
-- `chain_pairs`, with the chance of each move before its own counts are seen, and its usual gap.
-- The prior is the target's popularity times a lift for the distance: how many moves went that
-- far, over how many popularity alone would send. Where distance is idle, the lifts are 1.
WITH sources AS (
    SELECT
        pairs.descriptor,
        pairs.source_id,
        sum(pairs.moves) AS moves,
        1 - any_value(nodes.popularity) AS others,
        greatest(others - sum(if(pairs.band < 1000, pairs.popularity, 0)), 0) AS far_popularity
    FROM chain_pairs AS pairs
    INNER JOIN _internal.chain_nodes AS nodes ON pairs.source_id = nodes.codeword_id
    WHERE nodes.topic = $topic
    GROUP BY pairs.descriptor, pairs.source_id
),

reach AS (
    SELECT
        source_id,
        band,
        sum(if(band < 1000, popularity, 0)) AS popularity,
        sum(moves) AS moves,
        sum(log_gaps) AS log_gaps
    FROM chain_pairs
    GROUP BY source_id, band
    UNION ALL BY NAME
    SELECT
        source_id,
        1000 AS band,
        far_popularity AS popularity,
        0 AS moves,
        0 AS log_gaps
    FROM sources
),

band_totals AS (
    SELECT
        sources.descriptor,
        reach.band,
        sum(reach.moves) AS moves,
        sum(reach.log_gaps) AS log_gaps,
        sum(sources.moves * reach.popularity / sources.others) AS expected
    FROM reach
    INNER JOIN sources ON reach.source_id = sources.source_id
    GROUP BY sources.descriptor, reach.band
),

bands AS (
    SELECT
        descriptor,
        band,
        (sum(moves) OVER beside + 2) / (sum(expected) OVER beside + 2) AS lift,
        _internal.shrunk(
            sum(log_gaps) OVER beside,
            sum(moves) OVER beside,
            coalesce(sum(log_gaps) OVER chain / nullif(sum(moves) OVER chain, 0), 0),
            2
        ) AS log_gap
    FROM band_totals
    WINDOW
        chain AS (PARTITION BY descriptor),
        beside AS (PARTITION BY descriptor ORDER BY band RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING)
),

normalisers AS (
    SELECT
        reach.source_id,
        any_value(sources.moves) AS moves,
        sum(reach.popularity * bands.lift) AS total
    FROM reach
    INNER JOIN sources ON reach.source_id = sources.source_id
    INNER JOIN bands ON sources.descriptor = bands.descriptor AND reach.band = bands.band
    GROUP BY reach.source_id
)

SELECT
    pairs.descriptor,
    pairs.source_id,
    pairs.target_id,
    pairs.moves,
    pairs.reverse_moves,
    normalisers.moves AS source_moves,
    sum(pairs.reverse_moves) OVER (PARTITION BY pairs.source_id) AS source_reverse_moves,
    pairs.popularity * bands.lift / normalisers.total AS prior,
    _internal.shrunk(
        pairs.log_gaps + pairs.reverse_log_gaps, pairs.moves + pairs.reverse_moves, bands.log_gap, 5
    ) AS log_gap
FROM chain_pairs AS pairs
INNER JOIN bands ON pairs.descriptor = bands.descriptor AND pairs.band = bands.band
INNER JOIN normalisers ON pairs.source_id = normalisers.source_id
