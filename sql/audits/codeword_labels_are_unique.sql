-- role: audit
-- No two codewords of a topic have one label.
SELECT
    topic,
    label
FROM codewords
GROUP BY topic, label
HAVING count(*) > 1;
