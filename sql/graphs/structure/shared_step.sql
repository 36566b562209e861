-- role: query
-- One row if some step has enough people to be an edge. Otherwise there is nothing to solve.
SELECT source_id FROM _internal.transition_totals
WHERE topic = $topic AND users >= $fewest_users
LIMIT 1;
