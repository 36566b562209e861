-- role: script
-- Gives the visits that were kept the present numbers of their streams.
-- With the numbers in a table, the planner sees that they are the smaller side. It then updates the
-- rows in their stored order, which is many times faster.
CREATE OR REPLACE TEMP TABLE outing_streams AS
SELECT
    people.person + members.photos_before AS outing,
    members.stream_id
FROM _internal.stream_members AS members
INNER JOIN _internal.stream_people AS people ON members.user_id = people.user_id
WHERE members.topic = $topic AND people.topic = $topic AND members.position = 1;

UPDATE _internal.stream_visits AS runs SET stream_id = outing_streams.stream_id
FROM outing_streams
WHERE
    runs.topic = $topic
    AND runs.outing = outing_streams.outing
    AND runs.stream_id != outing_streams.stream_id;

DROP TABLE outing_streams;
