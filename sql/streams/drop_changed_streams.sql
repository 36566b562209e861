-- role: script
-- Removes the streams of the users whose photos or times are not the stored ones.
DELETE FROM _internal.stream_members
WHERE topic = $topic AND user_id IN (
    WITH sides AS (
        SELECT
            timed.user_id,
            hash(hash(timed.photo_id, timed.moment, timed.taken_at)) AS digest
        FROM timed_photos AS timed
        UNION ALL
        SELECT
            held.user_id,
            hash(hash(held.photo_id, held.moment, held.taken_at)) AS digest
        FROM _internal.stream_members AS held
        WHERE held.topic = $topic AND (
            $sees_all OR held.user_id IN (SELECT seen.user_id FROM revisited_photos AS seen)
        )
    )

    SELECT sides.user_id FROM sides
    GROUP BY sides.user_id
    HAVING bit_xor(sides.digest) != 0
);
