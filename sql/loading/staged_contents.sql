-- role: query
-- inputs: staged_photos
-- Which of a time of day, a position and words any of a load's photos has. Each stops at the first.
-- noqa: disable=AM09
(
    SELECT 'clock' AS content FROM staged_photos
    WHERE taken_at::TIME > '00:00'
    LIMIT 1
)
UNION ALL
(
    SELECT 'position' AS content FROM staged_photos
    WHERE lat IS NOT NULL
    LIMIT 1
)
UNION ALL
(
    SELECT 'text' AS content FROM staged_photos
    WHERE coalesce(title, description, tags[1]) IS NOT NULL
    LIMIT 1
);
