-- role: query
-- How many of the topic's pictures are set aside, and the commonest reason.
SELECT
    count(*) AS pictures,
    mode(links.problem ORDER BY links.problem) AS reason
FROM _internal.photo_images AS links
INNER JOIN photo_topics ON links.photo_id = photo_topics.photo_id
WHERE photo_topics.topic = $topic AND links.problem IS NOT NULL
HAVING count(*) > 0;
