-- role: script
DELETE FROM _internal.scene_classes
WHERE model = '';

DELETE FROM _internal.image_vectors
WHERE descriptor = 'scene' AND model = '';
