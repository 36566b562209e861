-- role: query
-- One row per codeword and event of `shown_topics`: its name and centre as they may be shown, and
-- how many people stand behind its values. A name that fewer than $crowd do gives way to the id.
WITH named AS (
    SELECT
        crowds.* EXCLUDE (name),
        shortened.id IS NOT NULL AS is_shortened,
        CASE
            WHEN crowds.namers >= $crowd THEN if(is_shortened, shortened.name, crowds.name)
        END AS name
    FROM node_crowds AS crowds
    LEFT JOIN shortened_names AS shortened
        ON
            crowds.topic = shortened.topic AND crowds.kind = shortened.kind
            AND crowds.id = shortened.id
)

SELECT
    named.topic,
    named.kind,
    named.id,
    named.users,
    named.geotaggers,
    named.timekeepers,
    centres.lat,
    centres.lon,
    CASE
        WHEN named.name IS NULL THEN named.kind || ' ' || named.id
        WHEN named.is_shortened AND count(*) OVER namesakes > 1 THEN named.name || ' #' || named.id
        ELSE named.name
    END AS name
FROM named
LEFT JOIN shared_centres AS centres
    ON named.topic = centres.topic AND named.kind = 'codeword' AND named.id = centres.codeword_id
WINDOW namesakes AS (PARTITION BY named.topic, named.kind, _internal.folded(named.name));
