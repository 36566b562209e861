-- role: script
-- Moves the codes of merged codewords to the one that stays, and ranks each photo's codes again.
CREATE TEMP TABLE merged_codes AS
WITH touched AS (
    SELECT
        codes.photo_id,
        codes.descriptor
    FROM _internal.photo_codes AS codes
    INNER JOIN fitted_codewords AS fitted ON codes.codeword_id = fitted.codeword_id
    WHERE codes.topic = $topic AND fitted.shown_id != fitted.codeword_id
),

moved AS (
    SELECT
        codes.*,
        fitted.shown_id
    FROM _internal.photo_codes AS codes
    INNER JOIN fitted_codewords AS fitted ON codes.codeword_id = fitted.codeword_id
    SEMI JOIN touched ON codes.photo_id = touched.photo_id AND codes.descriptor = touched.descriptor
    WHERE codes.topic = $topic
),

summed AS (
    SELECT
        photo_id,
        descriptor,
        shown_id AS codeword_id,
        least(1, round(sum(weight), 12)) AS weight,
        min(rank) AS fitted_rank,
        any_value(digest) AS digest,
        max(max(codeword_id) FILTER (WHERE rank = 1)) OVER (PARTITION BY photo_id, descriptor)
            AS fitted_id
    FROM moved
    GROUP BY photo_id, descriptor, shown_id
)

SELECT
    $topic AS topic,
    * EXCLUDE (fitted_rank),
    row_number() OVER (PARTITION BY photo_id, descriptor ORDER BY weight DESC, fitted_rank ASC)
        AS rank
FROM summed;

DELETE FROM _internal.photo_codes
USING merged_codes
WHERE
    photo_codes.topic = $topic
    AND photo_codes.photo_id = merged_codes.photo_id
    AND photo_codes.descriptor = merged_codes.descriptor;

INSERT INTO _internal.photo_codes BY NAME FROM merged_codes;
DROP TABLE merged_codes;
