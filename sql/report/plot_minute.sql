-- role: query
-- One row: the `minute` of the graph nearest to $at_time, or NULL if that is no time of day.
SELECT graph_minute($topic, try_cast($at_time AS TIME)) AS minute;
