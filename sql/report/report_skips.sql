-- role: query
-- One row per reason why the latest build left a step out.
SELECT DISTINCT skipped
FROM _internal.build_steps
WHERE topic = $topic AND skipped != ''
ORDER BY skipped;
