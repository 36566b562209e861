-- role: query
-- One row per lag, codeword and graph: the people who stayed there near that time.
-- Minutes that are near the same graphs are taken as one, which merges the photos of a burst.
WITH alike AS (
    SELECT
        photo_minute,
        min(photo_minute) OVER (PARTITION BY bit_xor(hash(graph_minute))) AS minute
    FROM nearby_graphs
    GROUP BY photo_minute
),

stays AS (
    SELECT DISTINCT
        steps.lag,
        steps.source_id,
        steps.person,
        alike.minute
    FROM _internal.top_steps AS steps
    INNER JOIN alike ON steps.minute = alike.photo_minute
    WHERE steps.topic = $topic AND steps.source_id = steps.target_id
),

-- Most people stay once, and need not be told apart. They become person -1.
told_apart AS (
    SELECT
        lag,
        source_id,
        minute,
        if(count(*) OVER (PARTITION BY person, source_id, lag) = 1, -1, person) AS person
    FROM stays
),

counted AS (
    SELECT
        *,
        count(*) AS times
    FROM told_apart
    GROUP BY ALL
),

people AS (
    SELECT
        counted.lag,
        counted.source_id,
        graphs.graph_minute,
        if(counted.person = -1, sum(counted.times), 1) AS users
    FROM counted
    INNER JOIN nearby_graphs AS graphs ON counted.minute = graphs.photo_minute
    GROUP BY counted.lag, counted.source_id, graphs.graph_minute, counted.person
)

SELECT
    lag,
    source_id,
    graph_minute AS minute,
    sum(users)::BIGINT AS users
FROM people
GROUP BY lag, source_id, graph_minute
