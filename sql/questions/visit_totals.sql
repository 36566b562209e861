-- role: table
-- One row per codeword with a visit. `codeword_stats` explains the columns.
-- A person's stay is the geometric mean of their visits': a median each could not spill to disk.
WITH visits AS NOT MATERIALIZED (
    FROM _internal.stream_visits
    WHERE topic = $topic
),

timed AS (
    SELECT
        this.*,
        nullif(this.seconds, 0) / 60 AS photographed,
        following.gap_seconds AS gap_after
    FROM visits AS this
    LEFT JOIN visits AS following
        ON
            this.outing = following.outing
            AND this.position + 1 = following.position
            AND this.codeword_id = following.source_id
            AND this.seconds > 0
),

people AS (
    SELECT
        codeword_id,
        count(*) AS visits,
        count(*) FILTER (WHERE is_first AND NOT is_last) AS starts,
        count(*) FILTER (WHERE is_last AND NOT is_first) AS ends,
        exp(avg(ln(photographed))) AS least_stay,
        exp(avg(ln(photographed + (gap_seconds + gap_after) / 60))) AS most_stay
    FROM timed
    GROUP BY codeword_id, person
),

totals AS (
    SELECT
        codeword_id,
        count(*) AS users,
        sum(visits) AS visits,
        sum(starts) AS starts,
        sum(ends) AS ends,
        count(least_stay) AS stay_users,
        CASE WHEN count(least_stay) >= 3 THEN median(least_stay) END AS min_stay,
        CASE WHEN count(most_stay) >= 3 THEN median(most_stay) END AS max_stay
    FROM people
    GROUP BY codeword_id
),

crowds AS (
    SELECT
        codeword_id,
        _internal.clock_hour(arrived_at) AS hour,
        month(arrived_at) AS month,
        count(DISTINCT person) AS users
    FROM visits
    GROUP BY GROUPING SETS ((codeword_id, hour), (codeword_id, month))
),

peaks AS (
    SELECT
        codeword_id,
        arg_max(hour, 24 * users - hour) AS hour,
        arg_max(month, 12 * users - month) AS month
    FROM crowds
    GROUP BY codeword_id
)

SELECT
    totals.codeword_id,
    totals.users,
    totals.visits,
    totals.starts,
    totals.ends,
    peaks.hour AS busiest_hour,
    peaks.month AS busiest_month,
    round(totals.min_stay, 1) AS min_stay_minutes,
    if(totals.max_stay >= totals.min_stay, round(totals.max_stay, 1), NULL) AS max_stay_minutes,
    totals.stay_users
FROM totals
INNER JOIN peaks ON totals.codeword_id = peaks.codeword_id
