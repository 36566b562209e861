-- role: query
-- idle without: event_placings
-- One row per event whose place in albums shuffling would not give: Neyman's smooth test with two
-- terms, so that an event in the middle counts too.
-- By chance, `surprise` is exponential with mean 1.
WITH tested AS (
    SELECT
        merged.event_id,
        (
            sum(placings.lateness) ** 2 / sum(placings.lateness_variance)
            + sum(placings.outerness) ** 2 / greatest(sum(placings.outerness_variance), 1e-8)
        ) / 2 AS surprise
    FROM _internal.event_placings AS placings
    INNER JOIN _internal.merged_events AS merged
        ON placings.topic = merged.topic AND placings.event_id = merged.fitted_id
    WHERE placings.topic = $topic
    GROUP BY merged.event_id
),

-- Some of many events pass any test. So the 5% level is shared out among them, unless the topic as
-- a whole is four standard deviations beyond chance. No one event can put it there.
overall AS (
    SELECT if(sum(least(surprise, 6) - 1) > 4 * sqrt(count(*)), 0.05, 0.05 / count(*)) AS alpha
    FROM tested
)

SELECT tested.event_id FROM tested
INNER JOIN overall ON exp(-tested.surprise) < overall.alpha;
