-- role: query
-- One row per codeword, in order, with a number for its descriptor.
SELECT
    codeword_id,
    dense_rank() OVER (ORDER BY descriptor) - 1 AS family
FROM _internal.codeword_profiles
WHERE topic = $topic
ORDER BY codeword_id
