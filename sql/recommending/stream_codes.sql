-- role: query
-- One row per codeword of a photo in a stream. `photo` is the photo's index in `stream_rows`.
WITH numbered AS (
    SELECT
        photo_id,
        row_number() OVER (ORDER BY stream_id, position) - 1 AS photo
    FROM _internal.stream_members
    WHERE topic = $topic
)

SELECT
    numbered.photo,
    codes.codeword_id,
    codes.rank,
    codes.weight
FROM numbered
INNER JOIN _internal.photo_codes AS codes ON numbered.photo_id = codes.photo_id
WHERE codes.topic = $topic
