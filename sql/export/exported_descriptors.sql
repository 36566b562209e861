-- role: query
-- The descriptors of $topics (all, if empty); with $has_places, only those with positions.
SELECT DISTINCT descriptor FROM codewords
WHERE
    (len($topics::VARCHAR[]) = 0 OR list_contains($topics::VARCHAR[], topic))
    AND (lat IS NOT NULL OR NOT $has_places);
