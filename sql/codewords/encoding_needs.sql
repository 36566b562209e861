-- role: query
-- One row: which parts of the encoding have anything to do.
WITH some_code AS (
    SELECT topic FROM _internal.photo_codes
    WHERE topic = $topic
    UNION ALL
    SELECT topic FROM _internal.codeless_photos
    WHERE topic = $topic
    LIMIT 1
)

SELECT
    $topic IN (SELECT some_code.topic FROM some_code) AS has_codes,
    $topic IN (SELECT given.topic FROM _internal.category_codewords AS given) AS has_categories,
    $topic IN (SELECT centres.topic FROM _internal.codeword_centres AS centres) AS has_centres,
    $topic IN (SELECT places.topic FROM _internal.places AS places) AS has_places,
    $topic IN (SELECT joined.topic FROM _internal.codeword_merges AS joined) AS has_merges;
