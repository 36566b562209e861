-- role: table
-- One row per run of a stream's photos with one top codeword of a descriptor. A photo that lacks
-- the descriptor does not interrupt a run. This is the rule for what a move is: the top codeword
-- changes, and neither of the two photos shares its time with a photo of another codeword.
WITH coded AS (
    SELECT
        codes.descriptor,
        members.stream_id,
        members.position,
        members.user_id,
        members.taken_at,
        members.moment,
        codes.codeword_id,
        min(codes.codeword_id) OVER this_time != max(codes.codeword_id) OVER this_time AS is_tied,
        -- Photos of one time have no order, so they are taken in one that cuts few runs.
        CASE codes.codeword_id
            WHEN max(codes.codeword_id) OVER time_before THEN 1
            WHEN max(codes.codeword_id) OVER time_after THEN 3
            ELSE 2
        END AS turn
    FROM _internal.stream_members AS members
    INNER JOIN _internal.photo_codes AS codes ON members.photo_id = codes.photo_id
    WHERE members.topic = $topic AND codes.topic = $topic AND codes.rank = 1
    WINDOW
        by_time AS (PARTITION BY codes.descriptor, members.stream_id ORDER BY members.moment),
        this_time AS (by_time GROUPS BETWEEN CURRENT ROW AND CURRENT ROW),
        time_before AS (by_time GROUPS BETWEEN 1 PRECEDING AND 1 PRECEDING),
        time_after AS (by_time GROUPS BETWEEN 1 FOLLOWING AND 1 FOLLOWING)
),

-- Only the first and the last photo of each run.
ends AS (
    SELECT
        *,
        row_number() OVER in_order AS photo,
        lag(codeword_id) OVER in_order AS previous_id,
        codeword_id IS DISTINCT FROM previous_id AS is_arrival,
        is_arrival AND NOT (is_tied OR lag(is_tied, 1, TRUE) OVER in_order) AS is_move,
        epoch(moment - lag(moment) OVER in_order) AS gap_seconds,
        lead(codeword_id) OVER in_order AS next_id
    FROM coded
    WINDOW
        in_order AS (
            PARTITION BY descriptor, stream_id ORDER BY moment, turn, codeword_id, position
        )
    QUALIFY is_arrival OR codeword_id IS DISTINCT FROM next_id
),

numbered AS (
    SELECT
        *,
        sum(is_arrival::INTEGER) OVER so_far AS visit,
        sum((is_arrival AND NOT is_move)::INTEGER) OVER so_far AS leg
    FROM ends
    WINDOW so_far AS (PARTITION BY descriptor, stream_id ORDER BY photo ROWS UNBOUNDED PRECEDING)
)

SELECT
    descriptor,
    stream_id,
    visit AS position,
    user_id,
    codeword_id,
    leg,
    arg_min(taken_at, photo) AS arrived_at,
    arg_max(taken_at, photo) AS left_at,
    min(moment) AS moment,
    epoch(max(moment) - min(moment)) AS seconds,
    max(photo) - min(photo) + 1 AS photo_count,
    bool_or(previous_id IS NULL AND NOT is_tied) AS is_first,
    bool_or(next_id IS NULL AND NOT is_tied) AS is_last,
    bool_or(is_tied) AS is_tied,
    max(previous_id) FILTER (WHERE is_move) AS source_id,
    max(gap_seconds) FILTER (WHERE is_move) AS gap_seconds,
    min(position) AS photo_position
FROM numbered
GROUP BY descriptor, stream_id, visit, user_id, codeword_id, leg;
