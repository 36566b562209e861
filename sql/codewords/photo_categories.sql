-- role: query
-- idle without: photo_extras, photo_images
-- One row per photo and category of a chosen descriptor whose codewords are given:
-- a column of the photo table, or the scene classes.
WITH given AS (
    SELECT
        extras.name AS descriptor,
        extras.photo_id,
        extras.value AS spelling,
        1::DOUBLE AS score
    FROM photo_extras AS extras
    WHERE extras.name = $codeword_column OR list_contains($descriptors::VARCHAR[], extras.name)
    UNION ALL
    SELECT
        'scene' AS descriptor,
        scenes.photo_id,
        scenes.category AS spelling,
        scenes.score
    FROM scene_categories AS scenes
    WHERE $codeword_column != 'scene'
)

SELECT
    given.descriptor,
    given.photo_id,
    owners.user_id,
    lower(trim(given.spelling)) AS category,
    trim(given.spelling) AS spelling,
    given.score
FROM given
INNER JOIN topic_photo_owners AS owners ON given.photo_id = owners.photo_id
WHERE
    _internal.is_chosen_descriptor(given.descriptor, $descriptors, $codeword_column)
    AND trim(given.spelling) != '';
