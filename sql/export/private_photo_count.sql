-- role: query
-- How many photos of $topics (all, if empty) are not public: --include-private has loaded them.
SELECT count(DISTINCT photos.photo_id) AS photo_count
FROM photos
INNER JOIN photo_topics ON photos.photo_id = photo_topics.photo_id
WHERE
    photos.privacy != 'public'
    AND (len($topics::VARCHAR[]) = 0 OR list_contains($topics::VARCHAR[], photo_topics.topic));
