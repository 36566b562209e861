-- role: macro
-- One row per pair of events that neighbouring photos of `sequences` have (eq. 8).
-- `crowd_probability` gives each person one vote per source.
CREATE OR REPLACE MACRO _internal.count_transitions(sequences) AS TABLE  -- noqa: CP05
    WITH neighbours AS (
        SELECT
            person,
            event_id AS source_id,
            lead(event_id) OVER in_album AS target_id
        FROM query_table(sequences)
        WINDOW in_album AS (PARTITION BY album ORDER BY position)
        QUALIFY lead(taken_at) OVER in_album <> taken_at
    ),

    by_person AS (
        SELECT
            source_id,
            target_id,
            count(*) AS pairs,
            count(*) / sum(count(*)) OVER (PARTITION BY person, source_id) AS vote
        FROM neighbours
        GROUP BY person, source_id, target_id
    )

    SELECT
        source_id,
        target_id,
        sum(pairs)::BIGINT AS count,
        count(*) AS users,
        sum(pairs) / sum(sum(pairs)) OVER by_source AS probability,
        round(sum(vote) / sum(sum(vote)) OVER by_source, 10) AS crowd_probability
    FROM by_person
    GROUP BY source_id, target_id
    WINDOW by_source AS (PARTITION BY source_id);
