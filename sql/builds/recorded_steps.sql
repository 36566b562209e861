-- role: query
SELECT
    step,
    definition,
    fitted_on
FROM _internal.build_steps
WHERE topic = $topic;
