-- role: macro
-- One row per pair of events with a photo of the first anywhere before one of the second in an
-- album of `sequences` (eq. 9). `crowd_probability` gives each person one vote per pair,
-- and adds one vote for either order. `low` and `high` are Wilson's 95% interval for the votes.
CREATE OR REPLACE MACRO _internal.count_precedences(sequences) AS TABLE  -- noqa: CP05
    WITH run_starts AS (
        SELECT
            album,
            person,
            event_id,
            position,
            row_number() OVER in_album AS number,
            count(*) OVER whole_album AS album_size
        FROM query_table(sequences)
        WINDOW
            in_album AS (PARTITION BY album ORDER BY position),
            whole_album AS (in_album ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
        QUALIFY event_id IS DISTINCT FROM lag(event_id) OVER in_album
    ),

    -- Photos with one timestamp have one event, so pairs of runs hold no ties.
    runs AS MATERIALIZED (
        SELECT
            album,
            person,
            event_id,
            position,
            coalesce(lead(number) OVER (PARTITION BY album ORDER BY position), album_size + 1)
            - number AS photo_count
        FROM run_starts
    ),

    by_person AS (
        SELECT
            earlier.person,
            earlier.event_id AS source_id,
            later.event_id AS target_id,
            sum(earlier.photo_count * later.photo_count)::BIGINT AS pairs
        FROM runs AS earlier
        INNER JOIN runs AS later
            ON
                earlier.album = later.album
                AND earlier.position < later.position
                AND earlier.event_id <> later.event_id
        GROUP BY earlier.person, earlier.event_id, later.event_id
    ),

    totals AS (
        SELECT
            forward.source_id,
            forward.target_id,
            sum(forward.pairs)::BIGINT AS count,
            count(*) AS users,
            sum(forward.pairs / (forward.pairs + coalesce(backward.pairs, 0))) AS votes
        FROM by_person AS forward
        LEFT JOIN by_person AS backward
            ON
                forward.person = backward.person
                AND forward.source_id = backward.target_id
                AND forward.target_id = backward.source_id
        GROUP BY forward.source_id, forward.target_id
    ),

    shares AS (
        SELECT
            *,
            count / sum(count) OVER either_order AS probability,
            round(sum(votes) OVER either_order) AS voters,
            least(votes / voters, 1) AS share
        FROM totals
        WINDOW
            either_order AS (
                PARTITION BY least(source_id, target_id), greatest(source_id, target_id)
            )
    )

    SELECT
        source_id,
        target_id,
        count,
        users,
        probability,
        round((votes + 1) / (voters + 2), 10) AS crowd_probability,
        round(_internal.wilson_bound(share, voters, -1), 10) AS low,
        round(_internal.wilson_bound(share, voters, 1), 10) AS high
    FROM shares;
