-- role: macro
-- One row: a built topic, and the descriptor that was asked for or else its main one.
CREATE OR REPLACE MACRO _internal.known_descriptor(topic_name, descriptor_name) AS TABLE  -- noqa: CP05,LT05
    WITH asked AS (
        SELECT
            known_topic(topic_name) AS wanted_topic,
            cast(descriptor_name AS VARCHAR) AS wanted
    ),

    known AS (
        SELECT
            codewords.topic,
            list(DISTINCT codewords.descriptor ORDER BY codewords.descriptor) AS descriptors
        FROM codewords
        GROUP BY codewords.topic
    )

    SELECT
        CASE
            WHEN builds.topic IS NULL
                THEN error(
                    format('Topic ''{}'' is not built yet. Run `storyline build`.', topics.topic)
                )
            WHEN NOT list_contains(known.descriptors, asked.wanted)
                THEN error(
                    format(
                        'Topic ''{}'' has no descriptor ''{}''. Try ''{}''.',
                        topics.topic, asked.wanted, array_to_string(known.descriptors, ''', ''')
                    )
                )
            ELSE topics.topic
        END AS wanted_topic,
        coalesce(asked.wanted, topics.main_descriptor) AS wanted_descriptor,
        builds.settings AS built_with
    FROM asked
    INNER JOIN topics ON asked.wanted_topic = topics.topic
    LEFT JOIN builds ON topics.topic = builds.topic
    LEFT JOIN known ON topics.topic = known.topic;
