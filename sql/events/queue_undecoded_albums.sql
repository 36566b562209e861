-- role: script
-- Puts the photos of the albums that have no events yet into the table `wanted_members`, and
-- returns the numbers of their batches. Whole albums form batches, in the order of their ids.
CREATE OR REPLACE TEMP TABLE wanted_members AS
WITH undecoded AS (
    SELECT
        album_digests.album_id,
        album_digests.digest,
        (sum(album_digests.photo_count) OVER by_id // $batch_photos)::INTEGER AS batch,
        (row_number() OVER by_id)::INTEGER AS album
    FROM album_digests
    ANTI JOIN _internal.album_decodings AS decoded
        ON decoded.topic = $topic AND album_digests.album_id = decoded.album_id
    WINDOW by_id AS (ORDER BY album_digests.album_id)
)

SELECT
    undecoded.*,
    members.position,
    members.photo_id,
    members.user_id,
    members.taken_at,
    members.is_ordered,
    members.unit
FROM _internal.album_members AS members
INNER JOIN undecoded ON members.album_id = undecoded.album_id
WHERE members.topic = $topic;

SELECT DISTINCT batch FROM wanted_members
ORDER BY batch;
