-- role: audit
-- No two events of a topic have the same name.
SELECT
    topic,
    name
FROM events
GROUP BY topic, name
HAVING count(*) > 1;
