-- role: query
-- The pictures that have what the trained scene classifier reads, and not yet its scores.
SELECT image_id
FROM _internal.image_vectors
GROUP BY image_id
HAVING
    bool_or(descriptor = $descriptor AND model = $model)
    AND NOT bool_or(descriptor = 'scene' AND model = '')
ORDER BY min(rowid);
