-- role: query
-- inputs: sampled_photos, place_peaks
-- One row per place that is a part of a neighbour: the word that tells it best is at home there,
-- and the two, with the other such parts, hold most of the word's use. A word that is used all
-- over the topic, such as the name of its one town, joins nothing.
WITH uses AS (
    SELECT
        sampled.cluster,
        sampled.user_id,
        unnest(_internal.photo_words(texts.terms, texts.tag_terms)) AS word
    FROM _internal.photo_texts AS texts
    INNER JOIN sampled_photos AS sampled ON texts.photo_id = sampled.photo_id
    WHERE texts.topic = $topic AND sampled.cluster >= 0
),

words AS (
    SELECT
        cluster,
        word,
        count(DISTINCT user_id) AS users,
        sum(users) OVER by_word AS all_users,
        first(cluster) OVER (by_word ORDER BY users DESC, cluster ASC) AS home,
        max(users) OVER by_word AS home_users
    FROM uses
    GROUP BY cluster, word
    WINDOW by_word AS (PARTITION BY word)
),

best AS (
    SELECT * FROM words
    WHERE users >= 2 AND home_users >= 3
    QUALIFY
        row_number() OVER (PARTITION BY cluster ORDER BY users * users / all_users DESC, word ASC)
        = 1
),

crowds AS (
    SELECT
        cluster,
        count(DISTINCT user_id) / sum(count(DISTINCT user_id)) OVER () AS share
    FROM sampled_photos
    WHERE cluster >= 0
    GROUP BY cluster
)

SELECT
    best.cluster,
    best.home
FROM best
INNER JOIN place_peaks AS here ON best.cluster = here.codeword_id
INNER JOIN place_peaks AS there ON best.home = there.codeword_id
INNER JOIN crowds ON best.cluster = crowds.cluster
INNER JOIN crowds AS home_crowds ON best.home = home_crowds.cluster
WHERE
    best.cluster != best.home
    AND _internal.km_apart(here.lat, here.lon, there.lat, there.lon) <= 0.8
WINDOW parts AS (PARTITION BY best.word)
QUALIFY
    best.home_users + sum(best.users) OVER parts > best.all_users / 2
    AND round(home_crowds.share + sum(crowds.share) OVER parts, 9) <= 0.5;
