-- role: query
-- The latest load of these sources into these topics.
SELECT max(load_id) FROM loads
WHERE sources = $sources AND topics IS NOT DISTINCT FROM $topics;
