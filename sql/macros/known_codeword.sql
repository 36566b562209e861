-- role: macro
-- The id of a topic's codeword, or an error that lists the nearest labels.
CREATE OR REPLACE MACRO known_codeword(topic_name, codeword_label) AS (  -- noqa: CP05
    WITH asked AS (
        SELECT
            known_topic(topic_name) AS wanted_topic,
            cast(codeword_label AS VARCHAR) AS wanted
    )

    SELECT
        coalesce(
            max(codewords.codeword_id) FILTER (WHERE codewords.label = asked.wanted),
            error(
                format(
                    'Topic ''{}'' has no codeword ''{}''. Try {}.',
                    max(asked.wanted_topic),
                    coalesce(max(asked.wanted), 'NULL'),
                    coalesce(
                        array_to_string(
                            list(
                                '''' || codewords.label || ''''
                                ORDER BY
                                    contains(lower(codewords.label), lower(asked.wanted)) DESC,
                                    jaro_winkler_similarity(
                                        lower(codewords.label), lower(asked.wanted)
                                    ) DESC,
                                    codewords.label ASC
                            )[:5],
                            ', '
                        ),
                        '`storyline build`'
                    )
                )
            )
        )
    FROM asked
    LEFT JOIN codewords ON asked.wanted_topic = codewords.topic
);

COMMENT ON MACRO known_codeword IS  -- noqa: PRS
'Returns the id of the topic''s codeword with this label, or fails and names the nearest labels.';
