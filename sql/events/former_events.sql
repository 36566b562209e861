-- role: query
-- inputs: wanted_members
-- idle without: album_labels
-- Each photo's event under the model that is being replaced, for the rows of `wanted_members`.
SELECT
    labels.album_id,
    labels.photo_id,
    coalesce(labels.fitted_id, labels.event_id) AS event_id
FROM _internal.album_labels AS labels
SEMI JOIN wanted_members ON labels.photo_id = wanted_members.photo_id
WHERE labels.topic = $topic AND coalesce(labels.fitted_id, labels.event_id) <> 0;
