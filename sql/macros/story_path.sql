-- role: macro
-- One row per stop of a greedy walk; step 0 is the start. The walk takes the likeliest move to a
-- codeword that it has not seen. When its graph has none, it waits for a later graph that does.
CREATE OR REPLACE MACRO story_path(topic, label, at_time, steps) AS TABLE  -- noqa: CP05
    WITH RECURSIVE args AS MATERIALIZED (
        SELECT
            known_topic(topic) AS wanted_topic,
            known_codeword(topic, label) AS wanted_id,
            graph_minute(topic, at_time) AS wanted_minute,
            CASE
                WHEN steps >= 0 THEN steps
                ELSE error('Give the number of steps: 0 or more.')
            END AS wanted_steps,
            180 AS longest_wait
    ),

    nodes AS MATERIALIZED (
        SELECT
            codewords.codeword_id,
            codewords.label
        FROM args
        INNER JOIN codewords ON args.wanted_topic = codewords.topic
        QUALIFY
            bool_or(codewords.codeword_id = args.wanted_id) OVER (PARTITION BY codewords.descriptor)
    ),

    choices AS MATERIALIZED (
        SELECT
            edges.minute,
            edges.source_id,
            edges.target_id,
            edges.move_probability,
            edges.users
        FROM args
        INNER JOIN storyline_edges AS edges ON args.wanted_topic = edges.topic
        WHERE
            edges.lag = 1
            AND edges.source_id != edges.target_id
            AND edges.source_id IN (SELECT nodes.codeword_id FROM nodes)
            AND edges.target_id IN (SELECT nodes.codeword_id FROM nodes)
    ),

    walk AS (
        SELECT
            0 AS step,
            args.wanted_id AS codeword_id,
            args.wanted_minute AS graph,
            cast(NULL AS DOUBLE) AS move_probability,
            cast(NULL AS BIGINT) AS users,
            [args.wanted_id] AS seen
        FROM args
        UNION ALL
        SELECT
            walk.step + 1 AS step,
            choices.target_id AS codeword_id,
            choices.minute AS graph,
            choices.move_probability,
            choices.users,
            list_append(walk.seen, choices.target_id) AS seen
        FROM walk
        INNER JOIN args ON walk.step < args.wanted_steps
        INNER JOIN choices ON walk.codeword_id = choices.source_id
        WHERE
            (choices.minute - walk.graph + 1440) % 1440 <= args.longest_wait
            AND NOT list_contains(walk.seen, choices.target_id)
        QUALIFY
            row_number() OVER (
                ORDER BY
                    (choices.minute - walk.graph + 1440) % 1440 ASC,
                    round(choices.move_probability, 9) DESC,
                    choices.target_id ASC
            ) = 1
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
        walk.graph AS minute,
        following.followers
    FROM walk
    INNER JOIN nodes ON walk.codeword_id = nodes.codeword_id
    LEFT JOIN _internal.route_followers('whole_walk') AS following ON walk.step = following.step
    ORDER BY walk.step;

COMMENT ON MACRO TABLE story_path IS  -- noqa: PRS
'A walk of up to `steps` moves from a codeword, each the likeliest to one not yet seen. It starts
in the graph of `at_time`, and at a dead end waits up to three hours for a graph that goes on.
`followers` counts the people who went that way so far.';
