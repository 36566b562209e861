-- role: script
-- Removes a load's records, and what no other load has brought. Returns the topics it thinned.
DELETE FROM loads
WHERE load_id = $load_id;
DELETE FROM rejected_rows
WHERE load_id = $load_id;
DELETE FROM _internal.load_photos
WHERE load_id = $load_id;
DELETE FROM _internal.load_links
WHERE load_id = $load_id;
DELETE FROM _internal.load_memberships
WHERE load_id = $load_id;

DELETE FROM _internal.user_links
WHERE NOT EXISTS (
    SELECT 1 FROM _internal.load_links AS kept
    WHERE kept.user_a = user_links.user_a AND kept.user_b = user_links.user_b
);

DELETE FROM _internal.memberships
WHERE NOT EXISTS (
    SELECT 1 FROM _internal.load_memberships AS kept
    WHERE kept.user_id = memberships.user_id AND kept.group_id = memberships.group_id
);

DELETE FROM photo_topics
WHERE
    NOT EXISTS (
        SELECT 1 FROM _internal.load_photos AS kept
        WHERE kept.topic = photo_topics.topic AND kept.photo_id = photo_topics.photo_id
    )
RETURNING topic;
