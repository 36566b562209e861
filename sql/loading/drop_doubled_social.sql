-- role: script
-- Once an alias is resolved, a link or membership may be there twice, or join a user to themselves.
DELETE FROM _internal.user_links
WHERE user_a = user_b OR rowid NOT IN (
    SELECT arg_max(kept.rowid, kept.weight) FROM _internal.user_links AS kept
    GROUP BY kept.user_a, kept.user_b
);

DELETE FROM _internal.memberships
WHERE rowid NOT IN (
    SELECT min(kept.rowid) FROM _internal.memberships AS kept
    GROUP BY kept.user_id, kept.group_id
);
