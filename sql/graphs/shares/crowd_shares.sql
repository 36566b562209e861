-- role: macro
-- One row per context and choice of the relation named `choices`, whose rows have context, choice,
-- user_id and weight: the choice's share, with each person limited to `most` rows of a context.
-- `size` is how many independent choices the share is worth, given that people are the sample
-- (Korn and Graubard 1998). It lies between `least_size`, as if each person always chose alike, and
-- the worth of all rows. The variance between people decides, and few people pull it to the former.
CREATE OR REPLACE MACRO _internal.crowd_shares(choices, most) AS TABLE  -- noqa: CP05
    WITH habits AS MATERIALIZED (
        SELECT
            context,
            user_id,
            choice,
            count(*) AS times,
            sum(weight) AS weight,
            sum(weight * weight) AS squares
        FROM query_table(choices)
        GROUP BY context, user_id, choice
    ),

    people AS MATERIALIZED (
        SELECT
            context,
            user_id,
            _internal.user_limit(sum(times), most) AS scale,
            scale * sum(weight) AS whole,
            scale * scale * sum(squares) AS row_squares
        FROM habits
        GROUP BY context, user_id
    ),

    contexts AS (
        SELECT
            context,
            count(*) AS users,
            sum(whole) AS total,
            sum(whole * whole) AS squares,
            total * total / squares AS least_size,
            total * total / sum(row_squares) AS most_size
        FROM people
        GROUP BY context
    ),

    parts AS (
        SELECT
            habits.context,
            habits.choice,
            count(*) AS users,
            sum(people.scale * habits.weight) AS total,
            sum(pow(people.scale * habits.weight, 2)) AS squares,
            sum(people.scale * habits.weight * people.whole) AS products
        FROM habits
        INNER JOIN people ON habits.context = people.context AND habits.user_id = people.user_id
        GROUP BY habits.context, habits.choice
    ),

    variances AS (
        SELECT
            parts.context,
            parts.choice,
            parts.users,
            contexts.users AS context_users,
            contexts.least_size,
            contexts.most_size,
            least(parts.total / contexts.total, 1) AS share,
            (parts.squares - 2 * share * parts.products + share * share * contexts.squares)
            / pow(contexts.total, 2) AS variance
        FROM parts
        INNER JOIN contexts ON parts.context = contexts.context
    )

    SELECT
        context,
        choice,
        share,
        users,
        context_users,
        least_size,
        (context_users * variance / nullif(share * (1 - share), 0) + 3 / least_size)
        / (context_users + 2) AS cost,
        CASE
            WHEN share < 1 - 1e-9 THEN greatest(1 / greatest(cost, 1 / most_size), least_size)
            ELSE least_size
        END AS size
    FROM variances;
