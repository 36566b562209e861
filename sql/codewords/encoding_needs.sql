-- role: query
-- One row: which parts of the encoding have anything to do.
SELECT
    $topic IN (SELECT codes.topic FROM _internal.photo_codes AS codes)
    OR $topic IN (SELECT codeless.topic FROM _internal.codeless_photos AS codeless) AS has_codes,
    $topic IN (SELECT given.topic FROM _internal.category_codewords AS given) AS has_categories,
    $topic IN (SELECT centres.topic FROM _internal.codeword_centres AS centres) AS has_centres,
    $topic IN (SELECT places.topic FROM _internal.places AS places) AS has_places,
    $topic IN (SELECT joined.topic FROM _internal.codeword_merges AS joined) AS has_merges;
