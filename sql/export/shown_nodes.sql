-- role: query
-- One row per codeword and event of `shown_topics`: its name and centre as they may be shown, and
-- how many people stand behind its values. A name that fewer than $crowd do gives way to the id.
SELECT
    crowds.topic,
    crowds.kind,
    crowds.id,
    crowds.users,
    crowds.geotaggers,
    crowds.timekeepers,
    centres.lat,
    centres.lon,
    CASE
        WHEN crowds.users < $crowd THEN crowds.kind || ' ' || crowds.id
        WHEN shortened.id IS NULL THEN crowds.name
        ELSE coalesce(shortened.name || ' #', crowds.kind || ' ') || crowds.id
    END AS name
FROM node_crowds AS crowds
LEFT JOIN shared_centres AS centres
    ON crowds.topic = centres.topic AND crowds.kind = 'codeword' AND crowds.id = centres.codeword_id
LEFT JOIN shortened_names AS shortened
    ON crowds.topic = shortened.topic AND crowds.kind = shortened.kind AND crowds.id = shortened.id;
