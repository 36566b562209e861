-- role: view
-- Sharing a huge group says nothing about two people, and its pairs would swamp `friendships`.
CREATE OR REPLACE VIEW group_members AS
WITH members AS (
    SELECT DISTINCT
        memberships.group_id,
        memberships.user_id
    FROM _internal.memberships AS memberships
)

SELECT
    members.group_id,
    members.user_id,
    count(*) OVER (PARTITION BY members.group_id) BETWEEN 2 AND 1000 AS makes_friends
FROM members;

COMMENT ON VIEW group_members IS 'Who belongs to which group.';
COMMENT ON COLUMN group_members.group_id IS 'The group.';
COMMENT ON COLUMN group_members.user_id IS 'The member.';
COMMENT ON COLUMN group_members.makes_friends IS
'Whether the group counts in `friendships`: it has from 2 to 1,000 known members.';
