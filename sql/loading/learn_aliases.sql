-- role: script
-- inputs: staged_aliases
-- Stores the links from an alias to an NSID that are new, and returns them.
INSERT INTO _internal.user_aliases
SELECT
    alias,
    arg_max(user_id, (file, user_id)) AS user_id
FROM staged_aliases
WHERE
    regexp_full_match(user_id, '\d+@N\d\d')
    AND '@' NOT IN alias
    AND alias NOT IN (SELECT known.alias FROM _internal.user_aliases AS known)
GROUP BY alias
RETURNING alias;
