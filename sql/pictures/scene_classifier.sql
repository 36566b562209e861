-- role: query
-- The classes of one classifier; for the trained one, whose `$model` is empty, also their SVMs.
SELECT
    name,
    image_model,
    weights,
    bias
FROM _internal.scene_classes
WHERE model = $model
ORDER BY position;
