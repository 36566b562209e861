-- role: query
-- One row per codeword and event, with its people: all, those behind its name, those who geotagged
-- a photo of it, and those whose clock tells its place in an album. A fitted name is one that is
-- neither the analyst's nor the value of a column.
WITH given AS (
    SELECT
        topic,
        codeword_id,
        TRUE AS is_value
    FROM _internal.category_codewords
    UNION
    SELECT
        topic,
        codeword_id,
        FALSE AS is_value
    FROM _internal.places
    WHERE is_own
),

nodes AS (
    SELECT
        codewords.topic,
        'codeword' AS kind,
        codewords.codeword_id AS id,
        codewords.label AS name,
        codewords.users,
        given.codeword_id IS NULL AS is_fitted,
        given.is_value
    FROM codewords
    LEFT JOIN given
        ON codewords.topic = given.topic AND codewords.codeword_id = given.codeword_id
    UNION ALL
    SELECT
        topic,
        'event' AS kind,
        event_id AS id,
        name,
        users,
        NOT is_misc AS is_fitted,
        FALSE AS is_value
    FROM events
),

counted AS (
    SELECT
        topic,
        kind,
        id,
        count(DISTINCT user_id) FILTER (WHERE NOT is_merged_in) AS natives,
        count(DISTINCT user_id) FILTER (WHERE is_geotagged) AS geotaggers,
        count(DISTINCT user_id) FILTER (WHERE is_ordered) AS timekeepers
    FROM node_photos
    GROUP BY topic, kind, id
)

SELECT
    nodes.topic,
    nodes.kind,
    nodes.id,
    nodes.name,
    nodes.users,
    nodes.is_fitted AND own.id IS NULL AS is_fitted,
    -- A merge lends a column's value no people.
    if(nodes.is_value AND own.id IS NULL, least(nodes.users, counted.natives), nodes.users)
        AS namers,
    coalesce(counted.geotaggers, 0) AS geotaggers,
    coalesce(counted.timekeepers, 0) AS timekeepers
FROM nodes
LEFT JOIN counted
    ON nodes.topic = counted.topic AND nodes.kind = counted.kind AND nodes.id = counted.id
LEFT JOIN _internal.user_names AS own
    ON nodes.topic = own.topic AND nodes.kind = own.kind AND nodes.id = own.id;
