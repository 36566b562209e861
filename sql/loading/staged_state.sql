-- role: query
-- inputs: staged_photos
-- One row: the staged records, those that cannot be loaded, and whether any may need a merge.
SELECT
    count(*) AS record_count,
    count(problem) AS problem_count,
    count(photo_id) > count(DISTINCT photo_id) OR EXISTS (FROM photos) AS may_be_contested
FROM staged_photos;
