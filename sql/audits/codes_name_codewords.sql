-- role: audit
-- Every code names a codeword of its topic.
SELECT
    topic,
    codeword_id
FROM _internal.photo_codes
EXCEPT
SELECT
    topic,
    codeword_id
FROM codewords;
