-- role: query
-- One row per day, from the first photo's to the last one's.
WITH days AS (
    SELECT
        unnest(
            generate_series(min(photos.taken_at)::DATE, max(photos.taken_at)::DATE, to_days(1))
        )::DATE AS date_key
    FROM photos
)

SELECT
    date_key, -- The day.
    year(date_key) AS year, -- Its year.
    quarter(date_key) AS quarter, -- Its quarter, from 1.
    month(date_key) AS month, -- Its month, from 1.
    monthname(date_key) AS month_name, -- The month in English.
    isodow(date_key) AS weekday, -- From 1, Monday, to 7, Sunday.
    dayname(date_key) AS weekday_name, -- The day of the week in English.
    isodow(date_key) >= 6 AS is_weekend -- Whether it is a Saturday or Sunday.
FROM days
ORDER BY date_key;
