-- role: macro
-- The `minute` of the topic's graph that is nearest to a time of day. The clock is a circle.
CREATE OR REPLACE MACRO graph_minute(topic_name, time_of_day) AS (  -- noqa: CP05
    WITH asked AS (
        SELECT
            known_topic(topic_name) AS wanted_topic,
            epoch(cast(time_of_day AS TIME)) / 60 AS wanted
    ),

    time_points AS (
        SELECT
            asked.wanted,
            unnest(range(0, 1440, cast(builds.settings ->> 'time_step' AS INTEGER)) || [1440])
                AS point
        FROM asked
        INNER JOIN builds ON asked.wanted_topic = builds.topic
        WHERE asked.wanted IS NOT NULL
    )

    SELECT cast(points.point % 1440 AS INTEGER)
    FROM time_points AS points
    ORDER BY abs(points.point - points.wanted), points.point
    LIMIT 1
);

COMMENT ON MACRO graph_minute IS  -- noqa: PRS
'The `minute` of the topic''s storyline graph that is nearest to a time of day.';
