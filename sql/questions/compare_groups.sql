-- role: macro
-- One row per context, group and choice of the relation named `grouped`. A person has one vote in
-- each context and group, which is divided among their choices.
-- Among the rest, a person's one vote is spread over their groups. A difference is tested where
-- five people are on each side and five made the choice, and flagged at 5% after Bonferroni.
-- Divided votes vary less than whole ones, so each is `worth` more than one in the test: as much as
-- both the group's variance and everybody's allow.
CREATE OR REPLACE MACRO _internal.compare_groups(grouped) AS TABLE  -- noqa: CP05
    WITH habits AS MATERIALIZED (
        SELECT
            context,
            group_id,
            user_id,
            choice,
            count(*) AS times
        FROM query_table(grouped)
        WHERE group_id IS NOT NULL
        GROUP BY context, group_id, user_id, choice
    ),

    voters AS MATERIALIZED (
        SELECT
            context,
            group_id,
            user_id,
            _internal.user_limit(sum(times), 1) AS scale,
            _internal.user_limit(count(*) OVER (PARTITION BY context, user_id), 1) AS spread
        FROM habits
        GROUP BY context, group_id, user_id
    ),

    crowds AS (
        SELECT
            context,
            group_id,
            count(*) AS users,
            sum(count(*)) OVER everyone AS all_users,
            count(*) * count(*) / sum(scale) AS most_size,
            sum(sum(spread)) OVER everyone - sum(spread) AS rest_votes,
            round(sum(sum(spread)) OVER everyone) - count(*) FILTER (WHERE spread = 1) AS rest_users
        FROM voters
        GROUP BY context, group_id
        WINDOW everyone AS (PARTITION BY context)
    ),

    votes AS MATERIALIZED (
        SELECT
            habits.context,
            habits.group_id,
            habits.choice,
            count(*) AS users,
            sum(habits.times * voters.scale) AS votes,
            sum(pow(habits.times * voters.scale, 2)) AS squares,
            sum(habits.times * voters.scale * voters.spread) AS spread_votes
        FROM habits
        INNER JOIN voters
            ON
                habits.context = voters.context
                AND habits.group_id = voters.group_id
                AND habits.user_id = voters.user_id
        GROUP BY habits.context, habits.group_id, habits.choice
    ),

    choices AS (
        SELECT
            context,
            choice,
            sum(votes) AS all_votes,
            sum(squares) AS all_squares,
            sum(spread_votes) AS spread_votes,
            sum(users) >= 5 AS is_common
        FROM votes
        GROUP BY context, choice
    ),

    cells AS (
        SELECT
            crowds.context,
            crowds.group_id,
            choices.choice,
            coalesce(votes.users, 0) AS users,
            crowds.users AS group_users,
            crowds.rest_users,
            crowds.most_size,
            least(coalesce(votes.votes, 0) / crowds.users, 1) AS share,
            greatest(votes.squares / crowds.users - share * share, 0) / crowds.users AS variance,
            CASE
                WHEN crowds.rest_users > 0
                    THEN round(
                        (choices.spread_votes - coalesce(votes.spread_votes, 0))
                        / crowds.rest_votes,
                        9
                    )
            END AS rest_share,
            choices.all_votes / crowds.all_users AS all_share,
            greatest(choices.all_squares / crowds.all_users - all_share * all_share, 1e-12)
                AS all_variance,
            choices.is_common AND least(crowds.users, crowds.rest_users) >= 5 AS is_testable
        FROM choices
        INNER JOIN crowds ON choices.context = crowds.context
        LEFT JOIN votes
            ON
                crowds.context = votes.context
                AND crowds.group_id = votes.group_id
                AND choices.choice = votes.choice
        WHERE choices.is_common OR votes.users > 0
    ),

    sized AS (  -- noqa: ST03
        SELECT
            *,
            _internal.sample_size(share, variance, group_users, group_users, most_size) AS size,
            greatest(least(size / group_users, all_share * (1 - all_share) / all_variance), 1)
                AS worth
        FROM cells
    )

    SELECT
        context,
        group_id,
        choice,
        share,
        _internal.wilson_bound(share, size, -1) AS low,
        _internal.wilson_bound(share, size, 1) AS high,
        users,
        group_users,
        rest_share,
        p_value,
        coalesce(p_value * count(p_value) OVER () <= 0.05, FALSE) AS is_different
    FROM _internal.difference_chance('sized');
