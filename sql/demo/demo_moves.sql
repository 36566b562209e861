-- role: query
-- Every move that is in the graph at some time of day.
SELECT DISTINCT
    source,
    target
FROM storyline_edges
WHERE source_id != target_id;
