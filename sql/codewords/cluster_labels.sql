-- role: query
-- inputs: sampled_photos
-- A label for each cluster of the sample: the words that many of its people use, and that are
-- rare elsewhere. Failing that, what its pictures show, or where it is.
WITH clusters AS (
    SELECT
        sampled.cluster_index,
        count(DISTINCT sampled.user_id) AS users,
        printf('%.4f, %.4f', median(owners.lat), quantile_disc(owners.lon, 0.5)) AS place
    FROM sampled_photos AS sampled
    INNER JOIN topic_photo_owners AS owners ON sampled.photo_id = owners.photo_id
    GROUP BY sampled.cluster_index
),

words AS (
    SELECT
        photo_id,
        unnest(_internal.photo_words(terms, tag_terms)) AS word,
        list_position(terms, word) AS word_position,
        FALSE AS is_seen
    FROM _internal.photo_texts
    WHERE topic = $topic AND photo_id IN (SELECT sampled_photos.photo_id FROM sampled_photos)
    UNION ALL
    SELECT
        photo_id,
        word,
        NULL AS word_position,
        TRUE AS is_seen
    FROM picture_words
    WHERE $descriptor NOT IN ('text', 'position')
),

-- Each person has one vote per cluster, shared among their photos in it.
voters AS (
    SELECT
        *,
        1 / count(*) OVER (PARTITION BY cluster_index, user_id) AS vote
    FROM sampled_photos
),

support AS (
    SELECT
        voters.cluster_index,
        words.word,
        words.is_seen,
        count(DISTINCT voters.user_id) AS users,
        sum(voters.vote) AS votes,
        round(avg(words.word_position), 6) AS word_position
    FROM voters
    INNER JOIN words ON voters.photo_id = words.photo_id
    GROUP BY voters.cluster_index, words.word, words.is_seen
),

scored AS (
    SELECT
        support.*,
        clusters.users AS cluster_users,
        support.votes / clusters.users AS share,
        sum(support.votes) OVER (PARTITION BY support.word) AS all_votes,
        share / all_votes * (SELECT sum(every.users) FROM clusters AS every) AS lift,
        round(share * sqrt(support.votes / all_votes), 9) AS score
    FROM support
    INNER JOIN clusters ON support.cluster_index = clusters.cluster_index
),

chosen AS (
    SELECT *
    FROM scored
    WHERE
        is_seen
        OR (users > 1 OR cluster_users < 3)
        AND ($descriptor = 'text' OR (share >= 0.15 AND round(lift, 9) >= 1.5))
    QUALIFY
        row_number() OVER (PARTITION BY cluster_index ORDER BY score DESC, word ASC) <= 3
        AND score >= 0.4 * max(score) OVER (PARTITION BY cluster_index)
),

-- The words stand in the order in which people write them.
labelled AS (
    SELECT
        clusters.cluster_index,
        coalesce(
            string_agg(
                chosen.word,
                ', ' ORDER BY chosen.word_position ASC, chosen.score DESC, chosen.word ASC
            ),
            if($descriptor = 'position', clusters.place, $descriptor)
        ) AS label
    FROM clusters
    LEFT JOIN chosen ON clusters.cluster_index = chosen.cluster_index
    GROUP BY clusters.cluster_index, clusters.place
)

SELECT
    cluster_index,
    concat_ws(' ', label, nullif(row_number() OVER namesakes, 1)) AS label
FROM labelled
WINDOW namesakes AS (PARTITION BY labelled.label ORDER BY cluster_index)
ORDER BY cluster_index;
