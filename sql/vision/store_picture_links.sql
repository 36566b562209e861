DELETE FROM _internal.photo_images
WHERE photo_id IN (SELECT new_links.photo_id FROM new_links);

INSERT INTO _internal.photo_images
SELECT
    photo_id,
    file_stamp,
    image_id,
    problem
FROM new_links;
