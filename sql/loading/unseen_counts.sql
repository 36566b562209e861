-- One row: how many records are staged, and how many are set aside.
SELECT
    (SELECT count(*) FROM staged_photos) AS record_count,
    (SELECT count(*) FROM staged_rejections) AS rejection_count;
