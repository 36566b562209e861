-- role: script
-- inputs: contested_records, photo_changes
-- The kept columns of the contested photos. An outdated record only fills gaps.
CREATE OR REPLACE TEMP TABLE merged_extras AS
WITH offered AS (
    SELECT
        contested_records.photo_id,
        unnest($extra_names::VARCHAR[]) AS name,
        unnest(contested_records.extras) AS value,
        coalesce(contested_records.updated_at < photos.updated_at, FALSE) AS is_outdated,
        (
            NOT is_outdated, contested_records.detail, contested_records.file,
            contested_records.tiebreak
        ) AS precedence
    FROM contested_records
    INNER JOIN photos ON contested_records.photo_id = photos.photo_id
    WHERE contested_records.extras IS NOT NULL
),

chosen AS (
    SELECT
        photo_id,
        name,
        arg_max(value, precedence) AS value,
        bool_and(is_outdated) AS is_outdated
    FROM offered
    WHERE value IS NOT NULL
    GROUP BY photo_id, name
)

SELECT
    chosen.photo_id,
    chosen.name,
    chosen.value
FROM chosen
LEFT JOIN photo_extras AS held ON chosen.photo_id = held.photo_id AND chosen.name = held.name
WHERE held.value IS NULL OR (held.value <> chosen.value AND NOT chosen.is_outdated);

DELETE FROM photo_extras USING merged_extras
WHERE photo_extras.photo_id = merged_extras.photo_id AND photo_extras.name = merged_extras.name;

INSERT INTO photo_extras FROM merged_extras;

INSERT INTO photo_changes (photo_id, table_name)
SELECT
    photo_id,
    'photo_extras' AS table_name
FROM merged_extras;

DROP TABLE merged_extras;
