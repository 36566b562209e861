-- role: query
-- inputs: event_sequences
-- One row per event of five people or more: how late in albums, and how far from their middle,
-- they have it. Both measures average zero over each album. People weigh the same. An album is one
-- draw, as a run of photos is no more evidence than one, and a person's albums are four at most.
WITH placed AS (
    SELECT
        album,
        person,
        event_id,
        count(*) OVER (PARTITION BY album) AS units,
        (row_number() OVER (PARTITION BY album ORDER BY position) - 0.5::DOUBLE) / units - 0.5
            AS lateness
    FROM event_sequences
    QUALIFY units > 1
),

measured AS (
    SELECT
        *,
        var_pop(lateness) OVER whole_album AS lateness_variance,
        lateness ** 2 - lateness_variance AS outerness,
        var_pop(lateness ** 2) OVER whole_album AS outerness_variance
    FROM placed
    WINDOW whole_album AS (PARTITION BY album)
),

by_album AS (
    SELECT
        event_id,
        person,
        avg(lateness) AS lateness,
        any_value(lateness_variance) AS lateness_variance,
        avg(outerness) AS outerness,
        any_value(outerness_variance) AS outerness_variance
    FROM measured
    WHERE event_id <> 0
    GROUP BY event_id, person, album
),

by_person AS (
    SELECT
        event_id,
        count(*) * _internal.user_limit(count(*), 4) AS draws,
        avg(lateness) AS lateness,
        avg(lateness_variance) / draws AS lateness_variance,
        avg(outerness) AS outerness,
        avg(outerness_variance) / draws AS outerness_variance
    FROM by_album
    GROUP BY event_id, person
)

SELECT
    event_id,
    round(sum(lateness), 8) AS lateness,
    round(sum(lateness_variance), 8) AS lateness_variance,
    round(sum(outerness), 8) AS outerness,
    round(sum(outerness_variance), 8) AS outerness_variance
FROM by_person
GROUP BY event_id
HAVING count(*) >= 5;
