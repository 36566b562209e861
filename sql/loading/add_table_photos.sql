-- Adds the photos of a table that are not there yet.
INSERT INTO photos BY NAME
SELECT DISTINCT ON (photo_id)
    photo_id,
    user_id,
    try_cast(taken_at AS TIMESTAMP) AS taken_at,
    if(try_cast(batch.taken_at AS TIMESTAMP) IS NULL, 'missing', 'ok') AS time_status,
    nullif(trim(title), '') AS title,
    nullif(trim(description), '') AS description,
    string_split(nullif(tags, ''), if(',' IN tags, ',', ' ')) AS tags,
    try_cast(lat AS DOUBLE) AS lat,
    try_cast(lon AS DOUBLE) AS lon
FROM batch
WHERE photo_id NOT IN (SELECT photos.photo_id FROM photos);
