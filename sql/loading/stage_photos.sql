-- Stages one row per record of a batch, under the rules that every format shares: which times and
-- positions are usable, what is private, what cannot be loaded, and what the filters match.
INSERT INTO staged_photos BY NAME
WITH typed AS (
    -- A column that the batch lacks comes without a type.
    SELECT * REPLACE (taken_at::TIMESTAMP AS taken_at, uploaded_at::TIMESTAMP AS uploaded_at)
    FROM batch
),

judged AS (
    SELECT
        *,
        epoch_us(taken_at) - epoch_us(uploaded_at) AS lead_us,
        CASE
            WHEN taken_raw IS NULL THEN 'missing'
            WHEN taken_at IS NULL OR taken_at < TIMESTAMP '1800-01-01' THEN 'invalid'
            WHEN time_unknown THEN 'unknown'
            WHEN lead_us > 86400000000 THEN 'after_upload'
            WHEN taken_at > TIMESTAMP '2100-01-01' THEN 'invalid'
            WHEN time_granularity <> 0 THEN 'coarse'
            WHEN time_granularity IS NULL AND taken_at = date_trunc('month', taken_at) THEN 'coarse'
            -- Flickr fills in the upload time, in the owner's zone, where the picture has no date.
            WHEN
                time_unknown IS NULL
                AND abs(lead_us) <= 50400000000
                AND lead_us % 3600000000 = 0
                THEN 'upload_echo'
            ELSE 'ok'
        END AS time_status,
        abs(lat::DOUBLE) <= 90 AND abs(lon::DOUBLE) <= 180 AND (lat <> 0 OR lon <> 0)
        AND accuracy IS DISTINCT FROM 0 AS has_position
    FROM typed
),

records AS (
    SELECT
        file,
        place,
        photo_id,
        coalesce(user_id, $user) AS user_id,
        time_status,
        if(time_status = 'ok', judged.taken_at, NULL) AS taken_at,
        if(time_status = 'ok', NULL, taken_raw) AS taken_raw,
        time_status = 'ok' AND judged.taken_at::DATE IN ('1970-01-01', '1980-01-01', '2000-01-01')
        AND hour(judged.taken_at) = 0 AS is_time_suspect,
        if(time_status = 'ok', utc_offset, NULL) AS utc_offset,
        uploaded_at,
        updated_at,
        title,
        description,
        tags::VARCHAR AS tag_lines,
        if(has_position, lat, NULL) AS lat,
        if(has_position, lon, NULL) AS lon,
        license,
        CASE
            WHEN is_public = FALSE AND (is_friend OR is_family) THEN 'restricted'
            WHEN is_public = FALSE THEN 'private'
            ELSE coalesce(privacy, if(is_public, 'public', NULL))
        END AS privacy,
        image_url,
        coalesce(detail, $full_detail) AS detail,
        coalesce(judged.detail < $full_detail, FALSE) AS is_brief,
        CASE
            WHEN lower(media) = 'video' THEN 'video'
            WHEN photo_id IS NULL THEN 'no_id'
            WHEN '.' IN photo_id::VARCHAR AND regexp_full_match(photo_id, '\d\.\d+[eE]\+\d+') THEN 'rounded_id'
            WHEN coalesce(judged.user_id, $user) IS NULL THEN 'no_user'
        END AS problem,
        coalesce($topic, topic) AS topic,
        album_id,
        path,
        member,
        extras
    FROM judged
),

matched AS (
    SELECT
        *,
        concat_ws(chr(10), title, description, tag_lines) AS words,
        coalesce(
            ($match IS NULL OR regexp_matches(_internal.fold_text(words), $match))
            AND ($since IS NULL OR taken_at >= $since)
            AND ($before IS NULL OR taken_at < $before)
            AND ($south IS NULL OR lat BETWEEN $south AND $north)
            AND (
                $west IS NULL OR lon BETWEEN $west AND $east
                OR ($west > $east AND (lon >= $west OR lon <= $east))
            ),
            FALSE
        ) AS is_match,
        $exclude IS NOT NULL AND regexp_matches(_internal.fold_text(words), $exclude) AS is_excluded
    FROM records
),

-- A table is filtered as it streams by. Records that a second file may complete wait for the merge.
wanted AS (
    SELECT
        * EXCLUDE (words),
        if(
            '=' IN tag_lines,
            regexp_extract_all(tag_lines, '(?m)^[a-zA-Z]\w*:[a-zA-Z]\w*=.*$'),
            NULL
        ) AS machine_lines
    FROM matched
    WHERE
        NOT $is_streamed
        OR (is_match AND NOT is_excluded)
        OR privacy <> 'public'
        OR ($is_second_pass AND (user_id, taken_at::DATE) IN (FROM matched_days))
)

SELECT
    * EXCLUDE (tag_lines, machine_lines),
    if(len(machine_lines) > 0, machine_lines, NULL) AS machine_tags,
    if(
        machine_tags IS NULL,
        string_split(tag_lines, chr(10)),
        nullif(list_filter(string_split(tag_lines, chr(10)), lambda t: t NOT IN machine_lines), [])
    ) AS tags
FROM wanted;
