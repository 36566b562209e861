-- role: query
-- One row per photo of `shown_topics` and top codeword or event of it.
WITH members AS (
    SELECT
        topic,
        'codeword' AS kind,
        codeword_id AS id,
        photo_id,
        FALSE AS is_ordered,
        coalesce(fitted_id != codeword_id, FALSE) AS is_merged_in
    FROM _internal.photo_codes
    WHERE rank = 1
    UNION ALL
    SELECT
        topic,
        'event' AS kind,
        event_id AS id,
        photo_id,
        is_ordered,
        FALSE AS is_merged_in
    FROM _internal.album_labels
)

SELECT
    members.topic,
    members.kind,
    members.id,
    members.is_ordered,
    members.is_merged_in,
    photos.user_id,
    photos.lat,
    photos.lon,
    photos.lat IS NOT NULL AND pins.topic IS NULL AS is_geotagged
FROM members
INNER JOIN photos ON members.photo_id = photos.photo_id
LEFT JOIN _internal.town_pins AS pins
    ON members.topic = pins.topic AND photos.lat = pins.lat AND photos.lon = pins.lon
WHERE members.topic IN (SELECT shown_topics.topic FROM shown_topics);
