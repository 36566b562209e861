-- role: macro
-- One row per stop of a greedy walk on the all-day graph; step 0 is where most people set out.
-- Each descriptor has its own walk. The one whose moves people agree on most is told.
CREATE OR REPLACE MACRO typical_story(topic) AS TABLE  -- noqa: CP05
    WITH RECURSIVE asked AS (SELECT known_topic(topic) AS wanted),

    args AS MATERIALIZED (
        SELECT
            coalesce(
                builds.topic,
                error('Topic ''' || asked.wanted || ''' is not built yet. Run `storyline build`.')
            ) AS wanted_topic,
            11 AS most_steps
        FROM asked
        LEFT JOIN builds ON asked.wanted = builds.topic
    ),

    choices AS MATERIALIZED (
        SELECT
            edges.source_id,
            edges.target_id,
            edges.move_probability,
            edges.users
        FROM args
        INNER JOIN storyline_summary AS edges ON args.wanted_topic = edges.topic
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
    openings AS (
        SELECT
            nodes.descriptor,
            nodes.codeword_id,
            departures.users
        FROM nodes
        LEFT JOIN departures ON nodes.codeword_id = departures.codeword_id
        WHERE nodes.codeword_id IN (SELECT choices.source_id FROM choices)
        QUALIFY
            row_number() OVER (
                PARTITION BY nodes.descriptor
                ORDER BY departures.users DESC NULLS LAST, nodes.users DESC, nodes.codeword_id ASC
            ) = 1
    ),

    walk AS (
        SELECT
            openings.descriptor,
            0 AS step,
            openings.codeword_id,
            cast(NULL AS DOUBLE) AS move_probability,
            openings.users,
            [openings.codeword_id] AS seen
        FROM openings
        UNION ALL
        SELECT
            walk.descriptor,
            walk.step + 1 AS step,
            choices.target_id AS codeword_id,
            choices.move_probability,
            choices.users,
            list_append(walk.seen, choices.target_id) AS seen
        FROM walk
        INNER JOIN args ON walk.step < args.most_steps
        INNER JOIN choices ON walk.codeword_id = choices.source_id
        WHERE NOT list_contains(walk.seen, choices.target_id)
        QUALIFY
            row_number() OVER (
                PARTITION BY walk.descriptor
                ORDER BY round(choices.move_probability, 9) DESC, choices.target_id ASC
            ) = 1
    ),

    told AS (
        SELECT walk.descriptor
        FROM walk
        GROUP BY walk.descriptor
        ORDER BY round(sum(walk.move_probability * walk.users), 6) DESC, walk.descriptor ASC
        LIMIT 1
    )

    SELECT
        walk.step,
        walk.codeword_id,
        nodes.label,
        walk.move_probability,
        walk.users,
        walk.descriptor
    FROM walk
    INNER JOIN told ON walk.descriptor = told.descriptor
    INNER JOIN nodes ON walk.codeword_id = nodes.codeword_id
    ORDER BY walk.step;

COMMENT ON MACRO TABLE typical_story IS  -- noqa: PRS
'Up to twelve stops: where most people set out, then the likeliest move of the all-day graph to
a codeword not yet seen. Of several descriptors, it takes the one on whose story most people agree.';
