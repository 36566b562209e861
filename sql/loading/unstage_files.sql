-- role: script
-- inputs: staged_albums, staged_aliases, staged_links, staged_memberships, staged_photos
-- inputs: staged_pictures, staged_plain, staged_rejections
-- Takes out the records of the files from number $first on, after one of them proved unreadable.
DELETE FROM staged_photos WHERE file >= $first; -- noqa: disable=LT14
DELETE FROM staged_albums WHERE file >= $first;
DELETE FROM staged_pictures WHERE file >= $first;
DELETE FROM staged_plain WHERE file >= $first;
DELETE FROM staged_links WHERE file >= $first;
DELETE FROM staged_memberships WHERE file >= $first;
DELETE FROM staged_aliases WHERE file >= $first;
DELETE FROM staged_rejections WHERE file >= $first;
