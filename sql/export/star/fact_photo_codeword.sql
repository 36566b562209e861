-- role: query
-- One row per photo and one of its nearest codewords.
SELECT
    codes.topic,
    codes.photo_id,
    codes.topic || ':' || codes.codeword_id AS codeword_key, -- The codeword.
    codes.rank,
    codes.weight
FROM photo_codewords AS codes
ORDER BY codes.topic, codes.photo_id, codes.codeword_id;
