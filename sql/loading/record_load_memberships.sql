-- role: script
-- inputs: staged_memberships
-- Notes which memberships a load has brought.
INSERT INTO _internal.load_memberships
SELECT
    $load_id AS load_id,
    user_id,
    group_id
FROM staged_memberships
EXCEPT
FROM _internal.load_memberships
WHERE load_id = $load_id;
