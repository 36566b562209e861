-- role: macro
-- One row per context and choice of the relation named `choices`, whose rows have context, choice,
-- person and weight: the choice's share, with each person limited to `most` rows of a context.
-- Person -1 stands for people with one row each, who need not be told apart. That saves work.
-- `sample_size` explains `size` and `least_size`.
CREATE OR REPLACE MACRO _internal.crowd_shares(choices, most) AS TABLE  -- noqa: CP05
    WITH habits AS MATERIALIZED (
        SELECT
            context,
            person,
            choice,
            count(*) AS times,
            sum(weight) AS weight,
            sum(weight * weight) AS squares
        FROM query_table(choices)
        GROUP BY context, person, choice
    ),

    people AS MATERIALIZED (
        SELECT
            context,
            person,
            if(person < 0, sum(times), 1)::BIGINT AS users,
            if(person < 0, 1, _internal.user_limit(sum(times), most)) AS scale,
            scale * sum(weight) AS whole,
            scale * scale * sum(squares) AS row_squares
        FROM habits
        GROUP BY context, person
    ),

    contexts AS (
        SELECT
            context,
            sum(users)::BIGINT AS users,
            sum(whole) AS total,
            sum(if(person < 0, row_squares, whole * whole)) AS squares,
            total * total / squares AS least_size,
            total * total / sum(row_squares) AS most_size
        FROM people
        GROUP BY context
    ),

    parts AS (
        SELECT
            habits.context,
            habits.choice,
            sum(if(habits.person < 0, habits.times, 1))::BIGINT AS users,
            sum(people.scale * habits.weight) AS total,
            sum(if(habits.person < 0, habits.squares, pow(people.scale * habits.weight, 2)))
                AS squares,
            sum(if(habits.person < 0, habits.squares, people.scale * habits.weight * people.whole))
                AS products
        FROM habits
        INNER JOIN people ON habits.context = people.context AND habits.person = people.person
        GROUP BY habits.context, habits.choice
    )

    SELECT
        parts.context,
        parts.choice,
        parts.users,
        contexts.users AS context_users,
        contexts.least_size,
        least(parts.total / contexts.total, 1) AS share,
        (parts.squares - 2 * share * parts.products + share * share * contexts.squares)
        / pow(contexts.total, 2) AS variance,
        _internal.sample_size(share, variance, context_users, least_size, contexts.most_size)
            AS size
    FROM parts
    INNER JOIN contexts ON parts.context = contexts.context;
