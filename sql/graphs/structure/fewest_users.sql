-- role: query
-- One row: the people that an edge needs. With nobody else in it, a user's habits are the story.
SELECT least($edge_users, count(DISTINCT user_id)) AS users
FROM _internal.stream_members
WHERE topic = $topic
