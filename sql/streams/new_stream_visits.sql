-- role: query
-- One row per run of a stream's new items with one top codeword of a descriptor. A photo without
-- the descriptor does not interrupt a run. This is the rule for what a move is: the top codeword
-- changes, and neither of the two photos shares its time with a photo of another codeword.
WITH shots AS MATERIALIZED (
    SELECT
        items.outing,
        items.item,
        items.taken_at,
        items.moment,
        codes.descriptor,
        codes.codeword_id
    FROM new_top_codes AS codes
    INNER JOIN new_items AS items ON codes.item = items.item
),

times AS MATERIALIZED (
    SELECT
        descriptor,
        outing,
        moment,
        max(codeword_id) AS codeword_id,
        min(codeword_id) != max(codeword_id) AS is_tied
    FROM shots
    GROUP BY descriptor, outing, moment
),

ties AS (
    SELECT
        descriptor,
        outing,
        moment,
        lag(codeword_id) OVER by_time AS id_before,
        lead(codeword_id) OVER by_time AS id_after
    FROM times
    WHERE
        outing IN (
            SELECT tied.outing FROM times AS tied
            WHERE tied.is_tied
        )
    WINDOW by_time AS (PARTITION BY descriptor, outing ORDER BY moment)
    QUALIFY is_tied
),

coded AS (
    SELECT
        shots.*,
        ties.outing IS NOT NULL AS is_tied,
        -- Photos of one time have no order, so they are taken in one that cuts few runs.
        CASE shots.codeword_id WHEN ties.id_before THEN 1 WHEN ties.id_after THEN 3 ELSE 2 END
            AS turn
    FROM shots
    LEFT JOIN ties
        ON
            shots.outing = ties.outing
            AND shots.moment = ties.moment
            AND shots.descriptor = ties.descriptor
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
        in_order AS (PARTITION BY descriptor, outing ORDER BY moment, turn, codeword_id, item)
    QUALIFY is_arrival OR codeword_id IS DISTINCT FROM next_id
),

numbered AS (
    SELECT
        *,
        sum(is_arrival::INTEGER) OVER so_far AS visit,
        sum((is_arrival AND NOT is_move)::INTEGER) OVER so_far AS leg
    FROM ends
    WINDOW so_far AS (PARTITION BY descriptor, outing ORDER BY photo ROWS UNBOUNDED PRECEDING)
),

runs AS (
    SELECT
        descriptor,
        outing,
        visit AS position,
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
        max(if(is_move, previous_id, NULL)) AS source_id,
        max(if(is_move, gap_seconds, NULL)) AS gap_seconds,
        min(item) AS item
    FROM numbered
    GROUP BY descriptor, outing, visit, codeword_id, leg
)

SELECT
    runs.*,  -- noqa: AM04
    starts.stream_id,
    starts.person,
    starts.user_id
FROM runs
INNER JOIN new_items AS starts ON runs.outing = starts.outing AND starts.item = starts.outing + 1;
