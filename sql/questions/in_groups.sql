-- role: macro
-- The rows of the relation named `sightings`, each with the number of its group, if it has one.
-- They have wanted_topic, stream_id, user_id and seen_at. `group_name` names the numbers.
CREATE OR REPLACE MACRO _internal.in_groups(sightings, kind) AS TABLE  -- noqa: CP05
    -- Each lookup is joined to a row that exists only for its kind, so the others cost nothing.
    WITH locals AS (
        SELECT
            people.topic,
            people.user_id,
            is_local(people.first_at, people.last_at, people.active_days) AS is_local
        FROM (SELECT 1 WHERE _internal.comparison_kind(kind) = 'locals') AS gate  -- noqa: LT14
        CROSS JOIN topic_users AS people
    ),

    origins AS (
        SELECT stream_loads.*  -- noqa: AM04
        FROM (SELECT 1 WHERE _internal.comparison_kind(kind) = 'load') AS gate  -- noqa: LT14
        CROSS JOIN stream_loads
    ),

    -- The shift brings spring's first month to 12: March, or September in the south.
    hemispheres AS (
        SELECT
            codewords.topic,
            CASE WHEN sum(codewords.users * sign(codewords.lat)) < 0 THEN 3 END AS shift
        FROM codewords
        GROUP BY codewords.topic
    )

    SELECT
        seen.*,  -- noqa: AM04
        CASE _internal.comparison_kind(kind)
            WHEN 'season'
                THEN (month(seen.seen_at) + coalesce(hemispheres.shift, 9)) % 12 // 3
            WHEN 'month' THEN month(seen.seen_at)
            WHEN 'weekday' THEN isodow(seen.seen_at)
            WHEN 'year' THEN year(seen.seen_at)
            WHEN 'part of day' THEN (_internal.clock_hour(seen.seen_at) + 18) % 24 // 6
            WHEN 'locals' THEN (NOT locals.is_local)::INTEGER
            WHEN 'load' THEN origins.load_id
        END AS group_id
    FROM query_table(sightings) AS seen
    LEFT JOIN hemispheres ON seen.wanted_topic = hemispheres.topic
    LEFT JOIN locals ON seen.wanted_topic = locals.topic AND seen.user_id = locals.user_id
    LEFT JOIN origins ON seen.wanted_topic = origins.topic AND seen.stream_id = origins.stream_id;
