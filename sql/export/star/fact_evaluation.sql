-- role: query
-- One row per score of the latest evaluation of a task.
SELECT
    scores.topic,
    scores.task,
    scores.method,
    scores.metric,
    scores.value,
    scores.low,
    scores.high,
    scores.cases,
    scores.users,
    scores.evaluated_at
FROM evaluations AS scores
ORDER BY scores.topic, scores.task, scores.method, scores.metric;
