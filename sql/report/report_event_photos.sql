-- role: query
-- One row per exemplar of an event: three photos that fit it well, preferably of several people.
WITH candidates AS (
    SELECT
        labels.event_id,
        labels.photo_id,
        max(labels.score) AS fit,
        row_number() OVER (
            PARTITION BY labels.event_id, photos.user_id ORDER BY fit DESC, md5(labels.photo_id) ASC
        ) AS turn
    FROM photo_events AS labels
    INNER JOIN photos ON labels.photo_id = photos.photo_id
    WHERE labels.topic = $topic AND labels.photo_id IN (SELECT thumbnails.photo_id FROM thumbnails)
    GROUP BY labels.event_id, labels.photo_id, photos.user_id
)

SELECT
    event_id,
    photo_id,
    row_number() OVER (
        PARTITION BY event_id ORDER BY fit * pow(0.8, turn) DESC, md5(photo_id) ASC
    ) AS rank
FROM candidates
QUALIFY rank <= 3
ORDER BY rank, event_id;
