-- role: query
-- inputs: staged_rejections
-- What a load has set aside, by reason.
SELECT
    reason,
    count(*) AS rejection_count
FROM staged_rejections
GROUP BY reason
ORDER BY rejection_count DESC, reason ASC;
