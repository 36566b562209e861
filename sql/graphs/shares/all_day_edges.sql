-- role: query
-- idle without: edge_coefficients
-- One row per move that the crowd's graph has at any time of day: its share of all departures.
WITH departures AS (  -- noqa: ST03
    SELECT
        source_id AS context,
        codeword_id AS choice,
        person,
        1::DOUBLE AS weight
    FROM _internal.stream_visits
    WHERE topic = $topic AND source_id IS NOT NULL
)

SELECT
    shares.context AS source_id,
    shares.choice AS target_id,
    shares.share AS move_probability,
    shares.users,
    _internal.wilson_bound(shares.share, shares.size, -1) AS low,
    _internal.wilson_bound(shares.share, shares.size, 1) AS high,
    shares.context_users AS source_users,
    _internal.left_over(sum(shares.share) OVER (PARTITION BY shares.context)) AS other_probability
FROM _internal.crowd_shares('departures', $moves_per_user) AS shares
SEMI JOIN _internal.edge_coefficients AS edges
    ON
        shares.context = edges.source_id
        AND shares.choice = edges.target_id
        AND edges.topic = $topic
        AND edges.graph_id = 0
        AND edges.lag = 1
