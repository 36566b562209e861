-- role: macro
-- One row per move from a codeword to another of its descriptor, in the graph nearest to `at_time`,
-- or in the all-day graph if too few people leave then.
CREATE OR REPLACE MACRO what_follows(topic, label, at_time) AS TABLE  -- noqa: CP05
    WITH args AS MATERIALIZED (
        SELECT
            known_topic(topic) AS wanted_topic,
            known_codeword(topic, label) AS wanted_id,
            graph_minute(topic, at_time) AS wanted_minute
    ),

    timed AS MATERIALIZED (
        SELECT
            edges.target_id,
            edges.target,
            edges.move_probability,
            edges.users,
            edges.minute,
            edges.low,
            edges.high,
            edges.source_users,
            edges.all_day_users,
            edges.other_probability,
            edges.basis
        FROM args
        INNER JOIN storyline_edges AS edges
            ON
                args.wanted_topic = edges.topic
                AND args.wanted_id = edges.source_id
                AND args.wanted_minute = edges.minute
        WHERE
            edges.lag = 1
            AND edges.source_id != edges.target_id
            AND edges.basis IS DISTINCT FROM 'all day'
            AND edges.source_descriptor = edges.target_descriptor
    ),

    leavers AS (
        SELECT
            moves.target_id,
            CASE
                WHEN
                    _internal.is_near(
                        args.wanted_minute,
                        _internal.minute_of_day(moves.moved_at),
                        (builds.settings ->> 'bandwidth')::DOUBLE
                    )
                    THEN moves.user_id
            END AS nearby_user
        FROM args
        INNER JOIN builds ON args.wanted_topic = builds.topic
        INNER JOIN moves ON args.wanted_topic = moves.topic AND args.wanted_id = moves.source_id
    ),

    nearby AS (
        SELECT
            leavers.target_id,
            count(DISTINCT leavers.nearby_user) AS users,
            (SELECT count(DISTINCT everyone.nearby_user) FROM leavers AS everyone) AS source_users
        FROM leavers
        GROUP BY leavers.target_id
    ),

    answers AS (
        FROM timed
        UNION ALL
        SELECT
            edges.target_id,
            edges.target,
            edges.move_probability,
            nearby.users,
            args.wanted_minute AS minute,
            edges.low,
            edges.high,
            nearby.source_users,
            edges.users AS all_day_users,
            edges.other_probability,
            'all day' AS basis
        FROM args
        INNER JOIN storyline_summary AS edges
            ON args.wanted_topic = edges.topic AND args.wanted_id = edges.source_id
        LEFT JOIN nearby ON edges.target_id = nearby.target_id
        WHERE args.wanted_minute IS NOT NULL AND NOT EXISTS (FROM timed)
    )

    SELECT
        row_number()
            OVER (ORDER BY round(answers.move_probability, 9) DESC, answers.target_id ASC)
            AS rank,
        answers.*
    FROM answers
    ORDER BY rank;

COMMENT ON MACRO TABLE what_follows IS  -- noqa: PRS
'Where people go from a codeword at a time of day, the likeliest first, as shares of all who leave.
`basis` is ''all day'' where too few leave near that time to say more than the whole day does.';
