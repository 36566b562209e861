-- role: query
-- The codewords or the events of a topic, under their present names, and whether that is `$name`.
WITH named AS (
    SELECT
        codeword_id AS id,
        label AS name
    FROM codewords
    WHERE topic = $topic AND $kind = 'codeword'
    UNION ALL
    SELECT
        event_id AS id,
        name
    FROM events
    WHERE topic = $topic AND $kind = 'event'
)

SELECT
    id,
    name,
    _internal.folded(name) = _internal.folded($name::VARCHAR) AS is_match
FROM named;
