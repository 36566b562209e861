-- role: macro
-- The id of a topic's codeword, or an error that lists the nearest labels.
-- A label as written wins. Otherwise just one may match without case and accents.
CREATE OR REPLACE MACRO known_codeword(topic_name, codeword_label) AS (  -- noqa: CP05
    WITH asked AS (
        SELECT
            known_topic(topic_name) AS wanted_topic,
            cast(codeword_label AS VARCHAR) AS wanted,
            _internal.folded(cast(codeword_label AS VARCHAR)) AS sought
    ),

    labels AS (
        SELECT
            asked.*,
            codewords.codeword_id,
            codewords.label,
            _internal.folded(codewords.label) AS plain
        FROM asked
        LEFT JOIN codewords ON asked.wanted_topic = codewords.topic
    )

    SELECT
        coalesce(
            max(labels.codeword_id) FILTER (WHERE labels.label = labels.wanted),
            CASE count(*) FILTER (WHERE labels.plain = labels.sought)
                WHEN 1 THEN max(labels.codeword_id) FILTER (WHERE labels.plain = labels.sought)
            END,
            error(
                format(
                    'Topic ''{}'' has no codeword ''{}''. Try {}.',
                    max(labels.wanted_topic),
                    coalesce(max(labels.wanted), 'NULL'),
                    coalesce(
                        array_to_string(
                            list(
                                '''' || labels.label || ''''
                                ORDER BY
                                    contains(labels.plain, labels.sought) DESC,
                                    jaro_winkler_similarity(labels.plain, labels.sought) DESC,
                                    labels.label ASC
                            )[:5],
                            ', '
                        ),
                        '`storyline build`'
                    )
                )
            )
        )
    FROM labels
);

COMMENT ON MACRO known_codeword IS  -- noqa: PRS
'Returns the id of the topic''s codeword with this label, in any case and with any accents, or fails
and names the nearest labels.';
