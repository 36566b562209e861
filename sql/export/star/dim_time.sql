-- role: query
-- One row per minute of the day.
WITH minutes AS (SELECT unnest(range(1440)) AS time_key)

SELECT
    time_key, -- Minutes after midnight.
    time_key // 60 AS hour, -- From 0 to 23.
    printf('%02d:%02d', time_key // 60, time_key % 60) AS clock, -- The time as HH:MM.
    ['night', 'morning', 'afternoon', 'evening'][1 + time_key // 360]
        AS part_of_day -- Night, morning, afternoon or evening: six hours each, from midnight.
FROM minutes
ORDER BY time_key;
