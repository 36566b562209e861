-- role: script
-- inputs: new_links
-- Every topic that has one of the photos must look at it again.
INSERT INTO _internal.pending_changes
SELECT DISTINCT
    photo_topics.topic,
    'photo_files' AS table_name,
    NULL AS first_load
FROM photo_topics
SEMI JOIN new_links ON photo_topics.photo_id = new_links.photo_id
EXCEPT
FROM _internal.pending_changes;

DELETE FROM _internal.photo_images
WHERE photo_id IN (SELECT new_links.photo_id FROM new_links);

INSERT INTO _internal.photo_images
SELECT
    photo_id,
    file_stamp,
    image_id,
    problem
FROM new_links;
