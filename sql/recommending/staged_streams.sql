-- role: query
-- inputs: staged_photos
-- One row per staged photo: its stream, and the codeword that its first extra column names.
WITH timed AS (  -- noqa: ST03
    SELECT
        user_id,
        taken_at,
        { 'id': photo_id, 'category': lower(trim(extras[1])), 'problem': problem } AS photo_id
    FROM staged_photos
)

SELECT
    periods.period_start,
    periods.user_id,
    periods.photo_id['id'] AS photo_id,
    periods.photo_id['problem'] AS problem,
    epoch_us(periods.taken_at) / 1e6 AS seconds,
    coalesce(periods.photo_id['category'], '') = '' AS is_gap,
    known.codeword_id
FROM _internal.shooting_periods('timed', $stream_gap, 24) AS periods
LEFT JOIN _internal.category_codewords AS known
    ON
        known.topic = $topic
        AND known.descriptor = $codeword_column
        AND periods.photo_id['category'] = known.category;
