-- role: script
-- inputs: contested_photos, contested_records, contested_topics, fresh_records, matched_days
-- inputs: photo_changes, staged_albums, staged_aliases, staged_links, staged_memberships
-- inputs: staged_photos, staged_pictures, staged_plain, staged_rejections
-- inputs: claimed_pictures, disputed_photos, replaced_pictures
-- Drops the temporary tables of a load.
DROP VIEW temp.contested_records;
DROP VIEW temp.fresh_records;
DROP TABLE temp.staged_photos;
DROP TABLE temp.staged_albums;
DROP TABLE temp.staged_pictures;
DROP TABLE temp.staged_plain;
DROP TABLE temp.claimed_pictures;
DROP TABLE temp.replaced_pictures;
DROP TABLE temp.staged_links;
DROP TABLE temp.staged_memberships;
DROP TABLE temp.staged_aliases;
DROP TABLE temp.staged_rejections;
DROP TABLE temp.matched_days;
DROP TABLE temp.photo_changes;
DROP TABLE temp.contested_photos;
DROP TABLE temp.disputed_photos;
DROP TABLE temp.contested_topics;
