-- role: query
-- One row per codeword: whether the page has room for its moves at every time of day.
-- Those of most people come first, until they have $most_flows flows between them.
SELECT
    nodes.codeword_id,
    sum(count(flows.target_id)) OVER (ORDER BY nodes.users DESC, nodes.codeword_id ASC)
    <= $most_flows AS is_timed
FROM report_nodes AS nodes
LEFT JOIN report_flows AS flows ON nodes.codeword_id = flows.source_id
GROUP BY nodes.codeword_id, nodes.users
ORDER BY nodes.codeword_id;
