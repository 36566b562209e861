-- role: query
-- inputs: disputed_photos, staged_photos
-- One row: how many contested ids stand for different photos, how many of those are short, and one.
-- Such an id has two times, and either two owners or nothing to show that a clock was corrected.
WITH records AS NOT MATERIALIZED (
    SELECT COLUMNS('^(photo_id|user_id|taken_at|uploaded_at|title|description|lat|image_url)$')
    FROM staged_photos
    UNION ALL BY NAME
    SELECT COLUMNS('^(photo_id|user_id|taken_at|uploaded_at|title|description|lat|image_url)$')
    FROM photos
),

retimed AS (
    SELECT records.photo_id FROM records
    SEMI JOIN disputed_photos ON records.photo_id = disputed_photos.photo_id
    ANTI JOIN _internal.plain_pictures AS plain ON records.photo_id = plain.photo_id
    GROUP BY records.photo_id
    HAVING min(records.taken_at) <> max(records.taken_at)
),

compared AS (
    SELECT
        photo_id,
        -- Zeros that pad a count do not make it long.
        NOT regexp_full_match(regexp_replace(photo_id, '^\D*0+', ''), $distinctive_id) AS is_short,
        -- An alias beside an NSID may be the same owner.
        count(DISTINCT user_id) > 1
        AND bool_and('@N' IN user_id) = bool_or('@N' IN user_id) AS has_two_owners,
        count(uploaded_at) > count(DISTINCT uploaded_at)
        OR count(image_url) > count(DISTINCT image_url) AS is_one_upload,
        count(DISTINCT title) > 1 AS has_two_titles,
        greatest(count(DISTINCT description), count(DISTINCT lat), count(DISTINCT image_url)) > 1
            AS has_two_contents,
        count(title) > 1 OR count(description) > 1 OR count(lat) > 1 AS can_be_compared,
        -- Further than any two zones are apart, and not by a swap of day and month.
        max(taken_at) - min(taken_at) > INTERVAL 26 HOUR
        AND strftime(min(taken_at), '%Y %m %d') <> strftime(max(taken_at), '%Y %d %m')
            AS is_far_apart
    FROM records
    WHERE photo_id IN (FROM retimed)
    GROUP BY photo_id
)

SELECT
    count(*) AS id_count,
    count(*) FILTER (is_short) AS short_count,
    min(photo_id) AS example
FROM compared
WHERE has_two_owners OR (NOT is_one_upload AND CASE
    WHEN is_short THEN has_two_titles OR has_two_contents OR (is_far_apart AND NOT can_be_compared)
    ELSE has_two_titles AND is_far_apart
END);
