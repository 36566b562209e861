-- role: query
-- One row per album, with a digest of everything that its decoding depends on but the model.
SELECT
    members.album_id,
    bit_xor(
        hash(
            concat_ws(
                ' ',
                members.photo_id,
                members.position,
                members.user_id,
                epoch_us(members.taken_at),
                photos_with_content.digest
            )
        )
    ) AS digest
FROM _internal.album_members AS members
LEFT JOIN photos_with_content ON members.photo_id = photos_with_content.photo_id
WHERE members.topic = $topic
GROUP BY members.album_id;
