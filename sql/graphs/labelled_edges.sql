-- role: view
-- The edges of every stored graph, with the labels of their ends.
CREATE OR REPLACE VIEW _internal.labelled_edges AS
SELECT
    edges.topic,
    edges.graph_id,
    edges.minute,
    edges.lag,
    edges.source_id,
    edges.target_id,
    sources.label AS source,
    targets.label AS target,
    sources.descriptor AS source_descriptor,
    targets.descriptor AS target_descriptor,
    edges.coefficient,
    edges.probability,
    edges.move_probability,
    edges.users,
    edges.all_day_users,
    edges.low,
    edges.high,
    edges.source_users,
    edges.other_probability,
    edges.basis
FROM _internal.edge_probabilities AS edges
INNER JOIN codewords AS sources
    ON edges.topic = sources.topic AND edges.source_id = sources.codeword_id
INNER JOIN codewords AS targets
    ON edges.topic = targets.topic AND edges.target_id = targets.codeword_id;
