-- role: query
-- One row per picture file of the topic, with its stamp when it was last read.
SELECT
    files.path,
    files.member,
    files.rotation,
    links.file_stamp
FROM _internal.rotated_files AS files
SEMI JOIN photo_topics ON files.photo_id = photo_topics.photo_id AND photo_topics.topic = $topic
LEFT JOIN _internal.photo_images AS links ON files.photo_id = links.photo_id
ORDER BY files.path, files.member;
