-- role: query
-- One row per descriptor that has codewords, the one that tells the topic best first.
SELECT descriptor
FROM _internal.codeword_profiles
WHERE topic = $topic
GROUP BY descriptor
ORDER BY
    descriptor = $codeword_column DESC,
    2 * sum(photo_count) >= max(sum(photo_count)) OVER () DESC,
    list_position(['position', 'text', 'scene'], descriptor) ASC,
    descriptor ASC;
