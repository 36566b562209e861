-- role: query
-- One row per exemplar of a codeword: four for the most prominent ones and one for the others.
-- Photos that fit best come first, and a person's second only after everyone's first.
WITH candidates AS (
    SELECT
        codes.codeword_id,
        nodes.prominence,
        codes.photo_id,
        round(codes.weight, 4) AS fit,
        row_number() OVER (
            PARTITION BY codes.codeword_id, photos.user_id
            ORDER BY fit DESC, md5(codes.photo_id) ASC
        ) AS turn
    FROM photo_codewords AS codes
    INNER JOIN report_nodes AS nodes ON codes.codeword_id = nodes.codeword_id
    INNER JOIN photos ON codes.photo_id = photos.photo_id
    WHERE
        codes.topic = $topic
        AND codes.rank = 1
        AND codes.photo_id IN (SELECT thumbnails.photo_id FROM thumbnails)
)

SELECT
    codeword_id,
    photo_id,
    row_number() OVER (
        PARTITION BY codeword_id ORDER BY turn ASC, fit DESC, md5(photo_id) ASC
    ) AS rank
FROM candidates
QUALIFY rank <= if(prominence <= 100, 4, 1)
ORDER BY rank, prominence, codeword_id;
