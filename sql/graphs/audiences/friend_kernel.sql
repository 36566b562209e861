-- role: query
-- idle without: $for_user
-- One row per user of the topic: eq. 7's Gaussian of the distance 1 / score from $for_user.
-- Its bandwidth is the distance of the mean score, so it suits any size of network.
-- There are no rows if the walk reaches nobody else in the topic.
WITH people AS (
    SELECT DISTINCT user_id FROM _internal.stream_members
    WHERE topic = $topic AND $for_user::VARCHAR IS NOT NULL
),

-- friend_scores refuses an unknown user, and an evaluation's training side may not know this one.
asker AS (
    SELECT $for_user::VARCHAR AS user_id
    WHERE
        EXISTS (
            SELECT 1 FROM user_ties
            WHERE $for_user::VARCHAR IN (user_ties.user_a, user_ties.user_b)
        )
        OR EXISTS (
            SELECT 1 FROM _internal.memberships
            WHERE memberships.user_id = $for_user::VARCHAR
        )
),

walk AS (SELECT * FROM friend_scores((SELECT asker.user_id FROM asker))),

scores AS MATERIALIZED (
    SELECT
        people.user_id,
        coalesce(walk.score, 0) AS score
    FROM people
    LEFT JOIN walk ON people.user_id = walk.user_id
),

typical AS (
    SELECT avg(score) / $friend_bandwidth AS score FROM scores
    WHERE user_id != $for_user::VARCHAR
)

SELECT
    scores.user_id,
    if(scores.score > 0, exp(-pow(typical.score / scores.score, 2) / 2), 0) AS weight
FROM scores
CROSS JOIN typical
WHERE typical.score > 0;
