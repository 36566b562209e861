-- role: view
-- One row per ordered pair of friends: the paper's friendship graph.
CREATE OR REPLACE VIEW friendships AS
WITH reasons AS (
    SELECT
        unnest([ties.user_a, ties.user_b]) AS user_a,
        unnest([ties.user_b, ties.user_a]) AS user_b,
        ties.weight
    FROM user_ties AS ties
    UNION ALL
    SELECT
        one.user_id AS user_a,
        other.user_id AS user_b,
        1 AS weight
    FROM group_members AS one
    INNER JOIN group_members AS other
        ON one.group_id = other.group_id AND one.user_id != other.user_id
    WHERE one.makes_friends AND other.makes_friends
)

SELECT
    reasons.user_a,
    reasons.user_b,
    sum(reasons.weight) AS weight
FROM reasons
GROUP BY reasons.user_a, reasons.user_b;

COMMENT ON VIEW friendships IS
'Friends by shared groups, contacts or a friendship table. Each pair is there in both directions.';
COMMENT ON COLUMN friendships.user_a IS 'A user.';
COMMENT ON COLUMN friendships.user_b IS 'A friend of theirs.';
COMMENT ON COLUMN friendships.weight IS
'The number of groups that they share, plus the weight of their tie in `user_ties`.';
