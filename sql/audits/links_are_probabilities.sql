-- role: audit
-- A codeword's all-day moves have probabilities from 0 up, which sum to at most 1.
SELECT
    topic,
    source_id
FROM _internal.chain_links
GROUP BY topic, source_id
HAVING min(probability) < 0 OR sum(probability) > 1 + 1e-6
