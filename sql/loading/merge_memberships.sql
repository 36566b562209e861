-- role: script
-- inputs: staged_rejections
-- One row per user and group. Returns the counts by outcome.
CREATE OR REPLACE TEMP TABLE staged_memberships AS
SELECT
    *, -- noqa: AM04
    CASE
        WHEN user_id IS NULL THEN 'no_user'
        WHEN group_id IS NULL THEN 'no_id'
        WHEN regexp_matches(user_id, $rounded_id) OR regexp_matches(group_id, $rounded_id)
            THEN 'rounded_id'
    END AS problem
FROM staged_memberships;

INSERT INTO staged_rejections BY NAME
SELECT
    file,
    place,
    problem AS reason,
    'A membership needs a user and a group, whose ids no spreadsheet has rounded.' AS detail,
    user_id
FROM staged_memberships
WHERE problem IS NOT NULL;

CREATE OR REPLACE TEMP TABLE staged_memberships AS
SELECT
    staged.user_id,
    staged.group_id,
    arg_max(staged.group_name, (staged.file, staged.group_name)) AS group_name,
    if(count(held.user_id) = 0, 'added', 'unchanged') AS outcome
FROM staged_memberships AS staged
LEFT JOIN _internal.memberships AS held
    ON staged.user_id = held.user_id AND staged.group_id = held.group_id
WHERE staged.problem IS NULL
GROUP BY staged.user_id, staged.group_id;

INSERT INTO _internal.memberships BY NAME
SELECT
    user_id,
    group_id,
    group_name
FROM staged_memberships
WHERE outcome = 'added';

SELECT
    outcome,
    count(*) AS membership_count
FROM staged_memberships
GROUP BY outcome
ORDER BY outcome;
