-- role: query
-- One row per stop of the report's slider: the graphs' times of day, at most one per half hour.
SELECT unnest(range(0, 1440, ($time_step * ceil(30 / $time_step))::INTEGER)) AS minute;
