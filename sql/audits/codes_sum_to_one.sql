-- role: audit
-- A photo's codeword weights sum to 1 per descriptor.
SELECT
    topic,
    photo_id,
    descriptor
FROM _internal.photo_codes
GROUP BY topic, photo_id, descriptor
HAVING abs(sum(weight) - 1) > 1e-6 OR count(DISTINCT codeword_id) < count(*);
