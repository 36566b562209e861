-- role: script
-- inputs: staged_links, staged_memberships, staged_photos
-- Puts the NSID in place of each known alias in the staged records.
UPDATE staged_photos SET user_id = known.user_id
FROM _internal.user_aliases AS known
WHERE staged_photos.user_id = known.alias;

UPDATE staged_memberships SET user_id = known.user_id
FROM _internal.user_aliases AS known
WHERE staged_memberships.user_id = known.alias;

UPDATE staged_links SET user_a = known.user_id
FROM _internal.user_aliases AS known
WHERE staged_links.user_a = known.alias;

UPDATE staged_links SET user_b = known.user_id
FROM _internal.user_aliases AS known
WHERE staged_links.user_b = known.alias;
