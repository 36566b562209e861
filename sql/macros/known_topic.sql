-- role: macro
-- The topic itself, or an error that lists the nearest ones.
CREATE OR REPLACE MACRO known_topic(topic_name) AS (  -- noqa: CP05
    WITH asked AS (SELECT cast(topic_name AS VARCHAR) AS wanted)

    SELECT
        coalesce(
            max(topics.topic) FILTER (WHERE topics.topic = asked.wanted),
            error(
                format(
                    'There is no topic ''{}''. Try {}.',
                    coalesce(max(asked.wanted), 'NULL'),
                    coalesce(
                        array_to_string(
                            list(
                                '''' || topics.topic || ''''
                                ORDER BY
                                    jaro_winkler_similarity(
                                        lower(topics.topic), lower(asked.wanted)
                                    ) DESC,
                                    topics.topic ASC
                            )[:5],
                            ', '
                        ),
                        '`storyline load`'
                    )
                )
            )
        )
    FROM asked
    LEFT JOIN topics ON TRUE
);

COMMENT ON MACRO known_topic IS  -- noqa: PRS
'Returns the topic, or fails and names the nearest ones.';
