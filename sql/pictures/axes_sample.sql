-- role: query
-- idle without: photo_images, own_vectors
-- The photos that each descriptor's axes are fitted on. Users take turns, so that none dominates.
WITH drawn AS (
    SELECT
        described.*,
        md5(described.photo_id || $seed::VARCHAR) AS draw,
        row_number() OVER (PARTITION BY described.descriptor, photos.user_id ORDER BY draw) AS turn
    FROM described_photos AS described
    INNER JOIN photos ON described.photo_id = photos.photo_id
)

SELECT
    descriptor,
    model,
    photo_id,
    image_id
FROM drawn
QUALIFY row_number() OVER (PARTITION BY descriptor ORDER BY turn, draw) <= 2000
ORDER BY descriptor, photo_id;
