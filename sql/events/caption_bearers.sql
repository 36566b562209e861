-- role: query
-- For each prototypical caption of three people or more, one photo from each of up to 20 of them.
WITH bearers AS (
    SELECT
        captions.event_id,
        captions.rank,
        arg_min(labels.album_id, (labels.photo_id, labels.album_id)) AS album_id,
        arg_min(labels.position, (labels.photo_id, labels.album_id)) AS position,
        min(labels.photo_id) AS photo_id
    FROM _internal.prototypical_captions AS captions
    INNER JOIN _internal.photo_texts AS texts
        ON captions.topic = texts.topic AND captions.caption = texts.caption
    INNER JOIN _internal.album_labels AS labels
        ON
            texts.topic = labels.topic
            AND texts.photo_id = labels.photo_id
            AND captions.event_id = labels.event_id
    WHERE captions.topic = $topic AND captions.users >= 3
    GROUP BY captions.event_id, captions.rank, labels.user_id
)

SELECT * FROM bearers
QUALIFY row_number() OVER (PARTITION BY event_id, rank ORDER BY md5(photo_id)) <= 20;
