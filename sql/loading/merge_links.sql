-- role: script
-- inputs: staged_rejections
-- One link per ordered pair, with the weight from the latest file. Returns the counts by outcome.
CREATE OR REPLACE TEMP TABLE judged_links AS
SELECT
    file,
    place,
    user_a,
    user_b,
    weight,
    CASE
        WHEN user_a IS NULL OR user_b IS NULL THEN 'no_user'
        WHEN regexp_matches(user_a, $rounded_id) OR regexp_matches(user_b, $rounded_id)
            THEN 'rounded_id'
        WHEN user_a = user_b THEN 'self_link'
        WHEN weight < 0 OR NOT isfinite(weight) THEN 'bad_weight'
    END AS problem
FROM staged_links;

INSERT INTO staged_rejections BY NAME
SELECT
    file,
    place,
    problem AS reason,
    if(
        problem = 'rounded_id',
        'A spreadsheet has rounded an id. Save that column as text.',
        'A link needs two different users, and a weight of 0 or more if it has one.'
    ) AS detail,
    coalesce(user_a, user_b) AS user_id
FROM judged_links
WHERE problem IS NOT NULL;

CREATE OR REPLACE TEMP TABLE staged_links AS
SELECT
    judged.user_a,
    judged.user_b,
    coalesce(arg_max(judged.weight, (judged.file, judged.weight)), held.weight, 1) AS new_weight,
    CASE
        WHEN held.weight IS NULL THEN 'added'
        WHEN held.weight = new_weight THEN 'unchanged'
        ELSE 'updated'
    END AS outcome
FROM judged_links AS judged
LEFT JOIN _internal.user_links AS held
    ON judged.user_a = held.user_a AND judged.user_b = held.user_b
WHERE judged.problem IS NULL
GROUP BY judged.user_a, judged.user_b, held.weight;

DROP TABLE judged_links;

DELETE FROM _internal.user_links AS held USING staged_links AS merged
WHERE held.user_a = merged.user_a AND held.user_b = merged.user_b AND merged.outcome = 'updated';

INSERT INTO _internal.user_links
SELECT
    user_a,
    user_b,
    new_weight
FROM staged_links
WHERE outcome <> 'unchanged';

SELECT
    outcome,
    count(*) AS link_count
FROM staged_links
GROUP BY outcome
ORDER BY outcome;
