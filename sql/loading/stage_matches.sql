-- role: script
-- inputs: batch_records, matched_days, staged_photos
-- Stages a batch under the filters. A table is filtered as it streams by; records that another
-- file may complete wait for the merge. A private record always counts, as it may erase a photo.
INSERT INTO staged_photos BY NAME
WITH matched AS (
    SELECT
        *,
        _internal.fold_text(
            concat_ws(chr(10), title, description, array_to_string(tags, chr(10)))
        ) AS words,
        coalesce(
            ($match IS NULL OR regexp_matches(words, $match))
            AND ($since IS NULL OR taken_at >= $since)
            AND ($before IS NULL OR taken_at < $before)
            AND ($south IS NULL OR lat BETWEEN $south AND $north)
            AND (
                $west IS NULL OR lon BETWEEN $west AND $east
                OR ($west > $east AND (lon >= $west OR lon <= $east))
            ),
            FALSE
        ) AS is_match,
        $exclude IS NOT NULL AND regexp_matches(words, $exclude) AS is_excluded
    FROM batch_records
)

SELECT * EXCLUDE (words) FROM matched -- noqa: AM04
WHERE
    NOT $is_streamed
    OR (is_match AND NOT is_excluded)
    OR privacy <> 'public'
    OR hides_position
    OR ($is_second_pass AND (user_id, taken_at::DATE) IN (FROM matched_days));

DROP TABLE batch_records;
