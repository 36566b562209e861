-- role: macro
-- One row per stop of a greedy walk on the all-day graph; step 0 is where most people set out.
CREATE OR REPLACE MACRO typical_story(topic, descriptor := NULL) AS TABLE  -- noqa: CP05,PRS
    WITH RECURSIVE args AS MATERIALIZED (FROM _internal.known_descriptor(topic, descriptor)),

    choices AS MATERIALIZED (
        SELECT
            edges.source_id,
            edges.target_id,
            edges.move_probability,
            edges.users
        FROM args
        INNER JOIN storyline_summary AS edges
            ON args.wanted_topic = edges.topic AND args.wanted_descriptor = edges.source_descriptor
    ),

    nodes AS MATERIALIZED (
        SELECT
            codewords.descriptor,
            codewords.codeword_id,
            codewords.label,
            codewords.users
        FROM args
        INNER JOIN codewords ON args.wanted_topic = codewords.topic
    ),

    departures AS (
        SELECT
            visits.codeword_id,
            count(DISTINCT visits.user_id) AS users
        FROM args
        INNER JOIN visits ON args.wanted_topic = visits.topic
        WHERE visits.is_first AND NOT visits.is_last
        GROUP BY visits.codeword_id
    ),

    -- An export with --min-users has no visits: there the best-known codeword opens the story.
    opening AS (
        SELECT
            nodes.codeword_id,
            departures.users
        FROM nodes
        LEFT JOIN departures ON nodes.codeword_id = departures.codeword_id
        WHERE nodes.codeword_id IN (SELECT choices.source_id FROM choices)
        ORDER BY departures.users DESC NULLS LAST, nodes.users DESC, nodes.codeword_id ASC
        LIMIT 1
    ),

    walk AS (
        SELECT
            0 AS step,
            opening.codeword_id,
            NULL::DOUBLE AS move_probability,
            opening.users,
            [opening.codeword_id] AS seen
        FROM opening
        UNION ALL
        SELECT
            walk.step + 1 AS step,
            choices.target_id AS codeword_id,
            choices.move_probability,
            choices.users,
            list_append(walk.seen, choices.target_id) AS seen
        FROM walk
        INNER JOIN choices ON walk.codeword_id = choices.source_id
        WHERE walk.step < 11 AND NOT list_contains(walk.seen, choices.target_id)
        QUALIFY
            row_number()
                OVER (ORDER BY round(choices.move_probability, 9) DESC, choices.target_id ASC)
            = 1
    ),

    whole_walk AS (  -- noqa: ST03
        SELECT
            args.wanted_topic,
            (SELECT arg_max(walk.seen, walk.step) FROM walk) AS route
        FROM args
    )

    SELECT
        walk.step,
        walk.codeword_id,
        nodes.label,
        walk.move_probability,
        walk.users,
        nodes.descriptor,
        following.followers
    FROM walk
    CROSS JOIN args
    INNER JOIN nodes ON walk.codeword_id = nodes.codeword_id
    LEFT JOIN _internal.route_followers('whole_walk') AS following ON walk.step = following.step
    QUALIFY
        following.followers IS NULL
        OR following.followers >= greatest(
            least((args.built_with ->> 'edge_users')::INTEGER, max(following.followers) OVER ()), 1
        )
    ORDER BY walk.step;

COMMENT ON MACRO TABLE typical_story IS  -- noqa: PRS
'Up to twelve stops: where most people set out, then the likeliest move of the all-day graph to
a codeword not yet seen. It ends where fewer than `edge_users` people have followed it.';
