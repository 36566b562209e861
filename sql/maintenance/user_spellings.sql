-- role: query
-- A person's id and the aliases that Flickr URLs use for it, given either.
WITH ids AS (
    SELECT $user_id AS user_id
    UNION
    SELECT user_id FROM _internal.user_aliases
    WHERE alias = $user_id
)

SELECT user_id FROM ids
UNION
SELECT aliases.alias FROM _internal.user_aliases AS aliases
WHERE aliases.user_id IN (SELECT ids.user_id FROM ids);
