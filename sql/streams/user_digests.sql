-- role: query
-- One row per user with streams: a digest of all that their visits and steps are computed from.
WITH codes AS (
    SELECT
        photo_id,
        hash(codeword_id, weight, rank) AS code
    FROM _internal.photo_codes
    WHERE topic = $topic
)

SELECT
    members.user_id,
    max(members.photos_before + members.position) AS photos,
    bit_xor(hash(hash(
        members.photos_before, members.position, members.moment, members.taken_at, codes.code
    ))) AS digest
FROM _internal.stream_members AS members
LEFT JOIN codes ON members.photo_id = codes.photo_id
WHERE members.topic = $topic
GROUP BY members.user_id
