-- role: view
-- One row per photo, descriptor and model (Kim and Xing, section 2, before quantisation).
CREATE OR REPLACE VIEW features AS
WITH stored AS (
    SELECT
        links.photo_id,
        vectors.descriptor,
        -- A model's folder is shown without its path, which an export must not carry.
        nullif(regexp_replace(vectors.model, '^(/|[A-Za-z]:)(.*[/\\])?(.+)', '\3'), '') AS model,
        vectors.scale,
        vectors.codes
    FROM _internal.photo_images AS links
    INNER JOIN _internal.image_vectors AS vectors ON links.image_id = vectors.image_id
    UNION ALL
    SELECT
        photo_id,
        descriptor,
        NULL AS model,
        scale,
        codes
    FROM _internal.own_vectors
)

SELECT
    photo_id,
    descriptor,
    [code * scale FOR code IN codes] AS vector,
    model
FROM stored;

COMMENT ON VIEW features IS 'The vectors that describe each picture.';
COMMENT ON COLUMN features.photo_id IS 'The photo.';
COMMENT ON COLUMN features.descriptor IS 'sift, hog, tiny, scene, deep, or the name of your own.';
COMMENT ON COLUMN features.vector IS 'The values, each to within 0.4% of the largest.';
COMMENT ON COLUMN features.model IS 'The pretrained model that made it, if any.';
