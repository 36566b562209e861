-- role: query
-- inputs: batch
-- One row per record of a batch, under the rules that every format shares: which times and
-- positions are usable, what is private, and what cannot be loaded.
-- A column that the batch lacks comes without a type, hence the casts.
WITH judged AS (
    SELECT
        *,
        taken_at::TIMESTAMP AS clock,
        epoch_us(clock) - epoch_us(uploaded_at::TIMESTAMP) AS lead_us,
        CASE
            WHEN taken_raw IS NULL THEN 'missing'
            WHEN clock IS NULL OR clock < TIMESTAMP '1800-01-01' THEN 'invalid'
            -- Unix time 0, in some zone.
            WHEN abs(epoch(clock)) <= 50400 AND epoch(clock) % 3600 = 0 THEN 'invalid'
            WHEN time_unknown THEN 'unknown'
            WHEN lead_us > 86400000000 THEN 'after_upload'
            WHEN clock > TIMESTAMP '2100-01-01' THEN 'invalid'
            WHEN coalesce(time_granularity <> 0, clock = date_trunc('month', clock)) THEN 'coarse'
            -- Flickr fills in the upload time, in the owner's zone, where the picture has no date.
            WHEN time_unknown IS NULL AND abs(lead_us) <= 50400000000 AND lead_us % 3600000000 = 0
                THEN 'upload_echo'
            ELSE 'ok'
        END AS time_status,
        lat BETWEEN -90 AND 90 AND lon BETWEEN -180 AND 180 AND (lat <> 0 OR lon <> 0)
        AND coalesce(accuracy <> 0, TRUE)
        AND ($include_private OR is_position_public IS NOT FALSE) AS has_position,
        tags::VARCHAR AS tag_lines,
        if(
            '=' IN tag_lines,
            nullif(regexp_extract_all(tag_lines, '(?m)^[a-zA-Z]\w*:[a-zA-Z]\w*=.*$'), []),
            NULL
        ) AS machine_tags
    FROM batch
)

SELECT
    file,
    place,
    -- What follows the # tells rows apart that differ only elsewhere: see number_derived_ids.sql.
    if(
        starts_with(photo_id::VARCHAR, 'row-#'),
        concat(
            'row-',
            md5(concat_ws(
                chr(31), coalesce(user_id, $user), coalesce(clock::VARCHAR, taken_raw::VARCHAR),
                round(lat::DOUBLE, 5), round(lon::DOUBLE, 5), title, description, tags, image_url
            ))[:16],
            (photo_id::VARCHAR)[5:]
        ),
        photo_id
    ) AS photo_id,
    coalesce(user_id, $user) AS user_id,
    time_status,
    if(time_status = 'ok', clock, NULL) AS taken_at,
    if(time_status = 'ok', NULL, taken_raw) AS taken_raw,
    time_status = 'ok' AND date_trunc('hour', clock) IN ('1970-01-01', '1980-01-01', '2000-01-01')
        AS is_time_suspect,
    if(time_status = 'ok', utc_offset, NULL) AS utc_offset,
    uploaded_at,
    updated_at,
    title,
    description,
    if(
        machine_tags IS NULL,
        string_split(tag_lines, chr(10)),
        nullif(list_filter(string_split(tag_lines, chr(10)), LAMBDA t: t NOT IN machine_tags), [])
    ) AS tags,
    machine_tags,
    if(has_position, lat, NULL) AS lat,
    if(has_position, lon, NULL) AS lon,
    license,
    CASE
        WHEN is_public = FALSE THEN if(is_friend OR is_family, 'restricted', 'private')
        ELSE coalesce(nullif(privacy::VARCHAR, 'unclear'), if(is_public, 'public', NULL))
    END AS privacy,
    NOT is_position_public::BOOLEAN AS hides_position,
    image_url,
    coalesce(detail, $full_detail) AS detail,
    coalesce(detail < $full_detail, FALSE) AS is_brief,
    CASE
        WHEN starts_with(lower(media), 'video') THEN 'video'
        WHEN photo_id IS NULL THEN 'no_id'
        WHEN has_rounded_id THEN 'rounded_id'
        WHEN privacy = 'unclear' THEN 'unclear_privacy'
        WHEN coalesce(user_id, $user) IS NULL THEN 'no_user'
    END AS problem,
    coalesce($topic, topic) AS topic,
    album_id,
    path,
    member,
    extras
FROM judged;
