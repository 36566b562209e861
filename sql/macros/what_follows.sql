-- role: macro
-- One row per move from a codeword to another of its descriptor, in the graph nearest to `at_time`.
CREATE OR REPLACE MACRO what_follows(topic, label, at_time) AS TABLE  -- noqa: CP05
    WITH args AS (
        SELECT
            known_topic(topic) AS wanted_topic,
            known_codeword(topic, label) AS wanted_id,
            graph_minute(topic, at_time) AS wanted_minute
    )

    SELECT
        row_number()
            OVER (ORDER BY round(edges.move_probability, 9) DESC, edges.target_id ASC)
            AS rank,
        edges.target_id,
        edges.target,
        edges.move_probability,
        edges.users,
        edges.minute
    FROM args
    INNER JOIN storyline_edges AS edges
        ON
            args.wanted_topic = edges.topic
            AND args.wanted_id = edges.source_id
            AND args.wanted_minute = edges.minute
    WHERE
        edges.lag = 1
        AND edges.source_id != edges.target_id
        AND edges.source_descriptor = edges.target_descriptor
    ORDER BY rank;

COMMENT ON MACRO TABLE what_follows IS  -- noqa: PRS
'Where people go from a codeword at a time of day, the likeliest first. The probabilities sum to 1.
There are no rows if too few people move on from it at that time.';
