-- role: query
-- One row if some step has enough people to be an edge. Otherwise there is nothing to solve.
SELECT DISTINCT topic FROM _internal.transition_totals
WHERE topic = $topic AND users >= $fewest_users;
