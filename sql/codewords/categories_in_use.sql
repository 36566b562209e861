-- role: query
-- idle without: photo_extras, photo_images
-- One row per category, labelled with the spelling that most people use, and its id if it has one.
WITH spellings AS (
    SELECT
        descriptor,
        category,
        spelling,
        count(DISTINCT user_id) AS users
    FROM photo_categories
    GROUP BY descriptor, category, spelling
    QUALIFY
        row_number() OVER (PARTITION BY descriptor, category ORDER BY users DESC, spelling ASC) = 1
)

SELECT
    spellings.descriptor,
    spellings.category,
    spellings.spelling AS label,
    known.codeword_id
FROM spellings
LEFT JOIN _internal.category_codewords AS known
    ON
        known.topic = $topic
        AND spellings.descriptor = known.descriptor
        AND spellings.category = known.category
ORDER BY spellings.descriptor, spellings.category;
