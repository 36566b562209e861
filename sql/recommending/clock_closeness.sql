-- role: query
-- One row per minute of a day: how well a photo taken that much earlier or later suits a moment.
SELECT clock_kernel(0, minutes.apart, 60) AS closeness
FROM range(1440) AS minutes (apart)
ORDER BY minutes.apart
