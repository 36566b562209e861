-- role: table
-- idle without: album_labels
-- Per event, the sets of lemmas that many people used and that fit it well, each in its most
-- common spelling (section 4.3).
WITH captioned AS MATERIALIZED (
    SELECT
        labels.event_id,
        labels.photo_id,
        labels.user_id,
        labels.score,
        texts.caption,
        hash(list_sort(texts.terms)) AS lemmas
    FROM _internal.album_labels AS labels
    INNER JOIN _internal.photo_texts AS texts
        ON labels.topic = texts.topic AND labels.photo_id = texts.photo_id
    WHERE
        labels.topic = $topic
        AND labels.event_id <> 0
        AND labels.score > 0
        AND texts.caption IS NOT NULL
),

usage AS (
    SELECT
        event_id,
        lemmas,
        count(DISTINCT user_id) AS users,
        max(score) AS score
    FROM captioned
    GROUP BY event_id, lemmas
),

ranked AS (
    SELECT
        event_id,
        lemmas,
        row_number() OVER (
            PARTITION BY event_id ORDER BY round(ln(1 + users) * score, 5) DESC, lemmas ASC
        ) AS rank
    FROM usage
    QUALIFY rank <= 10
),

spellings AS (
    SELECT
        ranked.event_id,
        ranked.rank,
        captioned.caption,
        min(captioned.photo_id) AS photo_id,
        count(DISTINCT captioned.user_id) AS users
    FROM captioned
    INNER JOIN ranked ON captioned.event_id = ranked.event_id AND captioned.lemmas = ranked.lemmas
    GROUP BY ranked.event_id, ranked.rank, captioned.caption
)

SELECT
    event_id,
    rank,
    caption,
    photo_id,
    users
FROM spellings
QUALIFY
    row_number() OVER (
        PARTITION BY event_id, rank ORDER BY users DESC, length(caption) ASC, caption ASC
    ) = 1;
