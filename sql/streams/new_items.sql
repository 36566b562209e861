-- role: query
-- One row per photo in a stream of the people numbered after $after.
WITH people AS MATERIALIZED (
    SELECT
        user_id,
        person
    FROM _internal.stream_people
    WHERE topic = $topic AND person > $after
)

SELECT
    people.person,
    people.person + members.photos_before AS outing,
    outing + members.position AS item,
    members.stream_id,
    members.photo_id,
    members.user_id,
    members.taken_at,
    members.moment
FROM _internal.stream_members AS members
INNER JOIN people ON members.user_id = people.user_id
WHERE members.topic = $topic
