-- role: query
-- One row per album, with a digest of everything that its decoding depends on but the model.
WITH members AS (
    FROM _internal.album_members
    WHERE topic = $topic AND (
        $sees_all OR user_id IN (SELECT seen.user_id FROM revisited_photos AS seen)
    )
)

SELECT
    members.album_id,
    count(*) AS photo_count,
    bit_xor(hash(hash(members.source_digest, photos_with_content.digest))) AS digest
FROM members
LEFT JOIN photos_with_content ON members.photo_id = photos_with_content.photo_id
GROUP BY members.album_id;
