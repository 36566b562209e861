-- role: query
-- One row per photo and source album, and one per photo that is in none but has a time.
-- `origin` stands for the source album or else the user: albums are made from one origin each.
-- `moment` is the true one: where clocks go back, the camera's time is out of order.
SELECT
    photos.photo_id,
    photos.user_id,
    photos.taken_at,
    listed.album_id,
    coalesce(moments.moment, photos.taken_at) AS moment,
    hash(listed.album_id IS NULL, coalesce(listed.album_id, photos.user_id)) AS origin,
    -- Hashing again mixes the parts, so that two photos cannot swap their times unnoticed.
    hash(hash(photos.photo_id, photos.user_id, photos.taken_at, moments.moment)) AS source_digest
FROM topic_photo_owners AS photos
LEFT JOIN _internal.source_album_photos AS listed ON photos.photo_id = listed.photo_id
LEFT JOIN _internal.photo_moments AS moments ON photos.photo_id = moments.photo_id
WHERE listed.album_id IS NOT NULL OR photos.taken_at IS NOT NULL;
