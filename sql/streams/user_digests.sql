-- role: query
-- One row per user with streams: a digest of all that their visits and steps are computed from.
WITH codes AS (
    SELECT
        photo_id,
        hash(codeword_id, weight, rank) AS code
    FROM _internal.photo_codes
    WHERE topic = $topic AND (
        $sees_all OR photo_id IN (SELECT seen.photo_id FROM revisited_photos AS seen)
    )
)

SELECT
    members.user_id,
    max(members.photos_before + members.position) AS photos,
    bit_xor(hash(hash(
        members.photos_before, members.position, members.moment, members.taken_at, codes.code
    ))) AS digest
FROM _internal.stream_members AS members
LEFT JOIN codes ON members.photo_id = codes.photo_id
WHERE
    members.topic = $topic AND (
        $sees_all OR members.user_id IN (SELECT seen.user_id FROM revisited_photos AS seen)
    )
GROUP BY members.user_id
