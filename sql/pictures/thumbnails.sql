-- role: view
-- One row per photo whose picture could be read.
CREATE OR REPLACE VIEW thumbnails AS
SELECT
    links.photo_id,
    small.jpeg
FROM _internal.photo_images AS links
INNER JOIN _internal.image_thumbnails AS small ON links.image_id = small.image_id;

COMMENT ON VIEW thumbnails IS 'A small copy of each picture, upright and without metadata.';
COMMENT ON COLUMN thumbnails.photo_id IS 'The photo.';
COMMENT ON COLUMN thumbnails.jpeg IS 'A JPEG file of at most 128 pixels a side.';
