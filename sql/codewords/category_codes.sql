-- role: query
-- A photo's top c categories per descriptor, with weights that sum to 1.
WITH ranked AS (
    SELECT
        given.photo_id,
        given.descriptor,
        known.codeword_id,
        given.score,
        row_number() OVER (
            PARTITION BY given.photo_id, given.descriptor
            ORDER BY given.score DESC, given.category ASC
        ) AS rank
    FROM photo_categories AS given
    INNER JOIN _internal.category_codewords AS known
        ON given.descriptor = known.descriptor AND given.category = known.category
    WHERE known.topic = $topic AND given.score > 0
    QUALIFY rank <= $nearest_codewords
)

SELECT
    photo_id,
    descriptor,
    codeword_id,
    rank,
    score / sum(score) OVER (PARTITION BY photo_id, descriptor) AS weight
FROM ranked;
