-- role: query
-- One row per codeword, with what `predict` needs to know of it. The descriptors come in the
-- order in which it prefers them: the main one, then those that most photos have, words first.
-- `burst` is the usual number of photos in a visit.
WITH arrivals AS (
    SELECT
        codeword_id,
        hour(arrived_at) AS hour,
        count(DISTINCT user_id) AS users
    FROM _internal.stream_visits
    WHERE topic = $topic
    GROUP BY ALL
),

hourly AS (
    SELECT
        arrivals.codeword_id,
        hours.hour,
        sum(arrivals.users * clock_kernel(60 * arrivals.hour, 60 * hours.hour, 60)) AS users
    FROM arrivals
    CROSS JOIN range(24) AS hours (hour)
    GROUP BY ALL
),

days AS (
    SELECT
        codeword_id,
        list(users ORDER BY hour) AS users
    FROM hourly
    GROUP BY codeword_id
),

bursts AS (
    SELECT
        codeword_id,
        _internal.shrunk(sum(ln(photo_count)), count(*), 1, 2) AS log_photos
    FROM _internal.stream_visits
    WHERE topic = $topic
    GROUP BY codeword_id
)

SELECT
    nodes.descriptor,
    nodes.codeword_id,
    codewords.label,
    nodes.popularity,
    nodes.odds_ratio,
    exp(coalesce(bursts.log_photos, 1)) AS burst,
    unlisted.share AS unlisted_share,
    coalesce(days.users, list_resize([0], 24, 0))::DOUBLE[24] AS users_by_hour
FROM _internal.chain_nodes AS nodes
INNER JOIN codewords ON nodes.topic = codewords.topic AND nodes.codeword_id = codewords.codeword_id
INNER JOIN unlisted_shares AS unlisted ON nodes.codeword_id = unlisted.codeword_id
LEFT JOIN _internal.main_descriptors AS main ON nodes.topic = main.topic
LEFT JOIN bursts ON nodes.codeword_id = bursts.codeword_id
LEFT JOIN days ON nodes.codeword_id = days.codeword_id
WHERE nodes.topic = $topic
ORDER BY
    nodes.descriptor = main.descriptor DESC,
    sum(codewords.photo_count) OVER (PARTITION BY nodes.descriptor) DESC,
    list_position(['text', 'scene', 'position'], nodes.descriptor) ASC,
    nodes.descriptor ASC,
    nodes.codeword_id ASC
