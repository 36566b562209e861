-- role: view
-- One row per photo whose picture is set aside. The photo itself stays, as one without pixels.
CREATE OR REPLACE VIEW rejected_images AS
SELECT
    links.photo_id,
    concat_ws('/', files.path, files.member) AS source,
    links.problem AS reason
FROM _internal.photo_images AS links
INNER JOIN _internal.photo_files AS files ON links.photo_id = files.photo_id
WHERE links.problem IS NOT NULL;

COMMENT ON VIEW rejected_images IS 'Pictures that could not be read. Their photos are kept.';
COMMENT ON COLUMN rejected_images.photo_id IS 'The photo.';
COMMENT ON COLUMN rejected_images.source IS 'The file.';
COMMENT ON COLUMN rejected_images.reason IS 'Why it could not be read.';
