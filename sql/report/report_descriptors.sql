-- role: query
-- One row per descriptor, the main one first, with the plain word for its codewords.
SELECT
    codewords.descriptor,
    count(codewords.lat) > 0 AS has_map,
    CASE
        WHEN has_map OR lower(codewords.descriptor) IN ('position', 'place') THEN 'place'
        WHEN codewords.descriptor IN ('text', 'scene') THEN 'subject'
        WHEN codewords.descriptor IN ('sift', 'hog', 'tiny', 'deep') THEN 'look'
        ELSE 'category'
    END AS noun
FROM codewords
INNER JOIN topics ON codewords.topic = topics.topic
WHERE codewords.topic = $topic
GROUP BY codewords.descriptor, topics.main_descriptor
ORDER BY codewords.descriptor != topics.main_descriptor, has_map DESC, noun DESC, descriptor ASC;
