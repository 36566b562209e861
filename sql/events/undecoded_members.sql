-- role: query
-- One row per photo of an album that has no events yet. Whole albums form batches.
WITH undecoded AS MATERIALIZED (
    SELECT
        members.album_id,
        members.position,
        members.photo_id,
        members.user_id,
        members.taken_at,
        members.is_ordered,
        members.unit
    FROM _internal.album_members AS members
    ANTI JOIN _internal.album_decodings AS decoded
        ON decoded.topic = $topic AND members.album_id = decoded.album_id
    WHERE members.topic = $topic
),

batches AS (
    SELECT
        album_id,
        (sum(count(*)) OVER (ORDER BY album_id) // $batch_photos)::INTEGER AS batch
    FROM undecoded
    GROUP BY album_id
)

SELECT
    undecoded.*,
    batches.batch,
    album_digests.digest
FROM undecoded
INNER JOIN batches ON undecoded.album_id = batches.album_id
INNER JOIN album_digests ON undecoded.album_id = album_digests.album_id;
