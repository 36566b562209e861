-- role: query
-- inputs: staged_photos
-- One row: whether any of a load's photos has a time of day, a position, and words.
SELECT
    count(*) FILTER (taken_at::TIME > '00:00') > 0 AS has_clock,
    count(lat) > 0 AS has_position,
    count(title) + count(description) + count(tags) > 0 AS has_text
FROM staged_photos;
