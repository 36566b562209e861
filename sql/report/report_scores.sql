-- role: query
-- One row per stored score, with the product's own methods first.
SELECT
    task,
    method,
    metric,
    value,
    low,
    high,
    evaluated_at
FROM evaluations
WHERE topic = $topic
ORDER BY task ASC, method != 'storyline' ASC, method ASC, metric ASC;
