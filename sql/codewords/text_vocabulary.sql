-- role: query
-- inputs: sampled_photos
-- The dimensions of the text descriptor: the words that most people use, by inverse frequency.
-- Where there is a crowd, one person's private word is left out.
WITH uses AS (
    SELECT
        user_id,
        weight,
        unnest(list_distinct(list_concat(terms, tag_terms))) AS term
    FROM sampled_photos
),

crowd AS (
    SELECT
        count(DISTINCT user_id) AS users,
        sum(weight) AS weight
    FROM sampled_photos
),

words AS (
    SELECT
        term,
        count(DISTINCT user_id) AS users,
        count(*) AS photo_count,
        sum(weight) AS weight
    FROM uses
    GROUP BY term
)

SELECT
    row_number() OVER (ORDER BY words.users DESC, words.photo_count DESC, words.term ASC) - 1
        AS dimension,
    words.term,
    round(0.1 + ln(crowd.weight / words.weight), 5) AS weight
FROM words
CROSS JOIN crowd
WHERE words.users > 1 OR crowd.users < 5
QUALIFY dimension < 4000;
