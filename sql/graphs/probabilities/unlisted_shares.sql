-- role: query
-- One row per codeword. A move from it that `chain_links` does not list has the chance
-- `share` times the target's popularity.
WITH listed AS (
    SELECT
        links.source_id,
        sum(links.probability) AS probability,
        sum(targets.popularity) AS popularity
    FROM _internal.chain_links AS links
    INNER JOIN _internal.chain_nodes AS targets ON links.target_id = targets.codeword_id
    WHERE links.topic = $topic AND targets.topic = $topic
    GROUP BY links.source_id
)

SELECT
    nodes.codeword_id,
    1 - nodes.popularity - coalesce(listed.popularity, 0) AS unlisted_popularity,
    if(
        unlisted_popularity > 1e-9,
        greatest(1 - coalesce(listed.probability, 0), 0) / unlisted_popularity,
        0
    ) AS share
FROM _internal.chain_nodes AS nodes
LEFT JOIN listed ON nodes.codeword_id = listed.source_id
WHERE nodes.topic = $topic
