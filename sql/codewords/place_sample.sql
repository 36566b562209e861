-- role: query
-- The photos that places are named and matched by, with their positions.
SELECT
    located.photo_id,
    located.user_id,
    located.lat,
    located.lon
FROM located_photos AS located
SEMI JOIN codeword_sample AS sampled ON located.photo_id = sampled.photo_id
ORDER BY located.photo_id;
