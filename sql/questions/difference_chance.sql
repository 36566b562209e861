-- role: macro
-- The two-sided p-value of the difference between two shares of so many people: the G-test with
-- Yates's correction, which stays close to Fisher's exact test for rare choices too.
-- The statistic is scaled by what a person's vote is `worth` (Rao and Scott).
-- The normal tail is an upper bound that is at most 6% too high.
CREATE OR REPLACE MACRO _internal.difference_chance(cells) AS TABLE  -- noqa: CP05
    WITH corrected AS (
        SELECT
            *,
            (share * group_users + rest_share * rest_users) / (group_users + rest_users) AS pooled,
            (share - pooled) * group_users AS excess,
            sign(excess) * greatest(abs(excess) - 0.5, 0) AS shift
        FROM query_table(cells)
    ),

    tested AS (
        SELECT
            *,
            worth * greatest(
                _internal.surprise(pooled * group_users, shift)
                + _internal.surprise((1 - pooled) * group_users, -shift)
                + _internal.surprise(pooled * rest_users, -shift)
                + _internal.surprise((1 - pooled) * rest_users, shift),
                0
            ) AS half_g
        FROM corrected
    )

    SELECT
        *,  -- noqa: AM04
        CASE
            WHEN is_testable
                THEN least(2 * exp(-half_g) / (sqrt(pi() * half_g) + sqrt(pi() * half_g + 4)), 1)
        END AS p_value
    FROM tested;
