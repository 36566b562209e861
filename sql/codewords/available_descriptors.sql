-- role: query
-- The names that the setting `descriptors` may hold.
SELECT unnest(['text', 'position', 'sift', 'hog', 'tiny', 'scene', 'deep']) AS descriptor
UNION
SELECT name FROM photo_extras
UNION
SELECT descriptor FROM _internal.own_vectors;
