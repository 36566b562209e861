-- role: macro
-- One row per user whom a random walk from `user_id` reaches; it restarts with probability 0.15.
--
-- With friendship weights W and their row sums D, the scores are D z where
-- (D - 0.85 W) z = 0.15 e. That system is symmetric and positive definite, so conjugate gradients
-- solve it, in a fraction of the walk's own iterations. A group's pairs are never listed:
-- W z is the sum over each group, handed back to its members, less their own part.
CREATE OR REPLACE MACRO friend_scores(user_id) AS TABLE  -- noqa: CP05
    WITH RECURSIVE args AS (SELECT cast(user_id AS VARCHAR) AS wanted),

    ties AS MATERIALIZED (
        SELECT
            user_ties.user_a,
            user_ties.user_b,
            user_ties.weight
        FROM user_ties
    ),

    members AS MATERIALIZED (
        SELECT
            group_members.user_id AS name,
            dense_rank() OVER (ORDER BY group_members.group_id) AS circle,
            count(*) OVER (PARTITION BY group_members.group_id) - 1 AS fellows
        FROM group_members
        WHERE group_members.makes_friends
    ),

    ends AS (
        SELECT
            ties.user_a AS name,
            ties.weight,
            0 AS circles
        FROM ties
        UNION ALL
        SELECT
            ties.user_b AS name,
            ties.weight,
            0 AS circles
        FROM ties
        UNION ALL
        SELECT
            members.name,
            members.fellows AS weight,
            1 AS circles
        FROM members
    ),

    nodes AS MATERIALIZED (
        SELECT
            ends.name,
            cast(row_number() OVER () AS INTEGER) AS node,
            sum(ends.weight) AS degree,
            cast(sum(ends.circles) AS DOUBLE) AS circles
        FROM ends
        GROUP BY ends.name
    ),

    arcs AS MATERIALIZED (
        SELECT
            unnest([one.node, other.node]) AS tail,
            unnest([other.node, one.node]) AS head,
            ties.weight
        FROM ties
        INNER JOIN nodes AS one ON ties.user_a = one.name
        INNER JOIN nodes AS other ON ties.user_b = other.name
    ),

    seats AS MATERIALIZED (
        SELECT
            nodes.node,
            members.circle
        FROM members
        INNER JOIN nodes ON members.name = nodes.name
    ),

    -- The residual's sum of magnitudes, over 0.15, bounds that of the scores' errors.
    solver (step, node, degree, circles, z, residual, direction, error) AS (
        SELECT
            0 AS step,
            nodes.node,
            nodes.degree,
            nodes.circles,
            cast(0 AS DOUBLE) AS z,
            cast(CASE WHEN nodes.name = args.wanted THEN 0.15 ELSE 0 END AS DOUBLE) AS residual,
            residual / nodes.degree AS direction,
            sum(residual) OVER () AS error
        FROM nodes
        CROSS JOIN args
        UNION ALL
        (
            WITH state AS MATERIALIZED (
                SELECT solver.* FROM solver
                WHERE solver.error > 1e-7 AND solver.step < 100
            ),

            circle_sums AS (
                SELECT
                    seats.circle,
                    sum(state.direction) AS direction
                FROM seats
                INNER JOIN state ON seats.node = state.node
                GROUP BY seats.circle
            ),

            flows AS (
                SELECT
                    arcs.head AS node,
                    arcs.weight * state.direction AS flow
                FROM arcs
                INNER JOIN state ON arcs.tail = state.node
                UNION ALL
                SELECT
                    seats.node,
                    circle_sums.direction AS flow
                FROM seats
                INNER JOIN circle_sums ON seats.circle = circle_sums.circle
            ),

            inflows AS (
                SELECT
                    flows.node,
                    sum(flows.flow) AS flow
                FROM flows
                GROUP BY flows.node
            ),

            measured AS (
                SELECT
                    state.*,
                    state.degree * state.direction
                    - 0.85 * (inflows.flow - state.circles * state.direction) AS image,
                    sum(state.residual * state.residual / state.degree) OVER () AS norm,
                    norm / sum(state.direction * image) OVER () AS stride,
                    state.residual - stride * image AS next_residual
                FROM state
                INNER JOIN inflows ON state.node = inflows.node
            )

            SELECT
                measured.step + 1 AS step,
                measured.node,
                measured.degree,
                measured.circles,
                measured.z + measured.stride * measured.direction AS z,
                measured.next_residual AS residual,
                measured.next_residual / measured.degree + measured.direction / measured.norm
                * sum(measured.next_residual * measured.next_residual / measured.degree) OVER ()
                    AS direction,
                sum(abs(measured.next_residual)) OVER () AS error
            FROM measured
        )
    ),

    reached AS MATERIALIZED (
        SELECT
            nodes.name,
            nodes.degree * arg_max(solver.z, solver.step) AS score
        FROM solver
        INNER JOIN nodes ON solver.node = nodes.node
        GROUP BY nodes.name, nodes.degree
        HAVING score > 0
    )

    SELECT
        reached.name AS user_id,
        reached.score
    FROM reached
    UNION ALL
    SELECT
        args.wanted AS user_id,
        CASE
            WHEN args.wanted IN (SELECT photos.user_id FROM photos) THEN 1
            WHEN args.wanted IN (SELECT group_members.user_id FROM group_members) THEN 1
            ELSE error(format('User ''{}'' has no photo, friend or group here.', args.wanted))
        END AS score
    FROM args
    WHERE args.wanted IS NOT NULL AND NOT EXISTS (SELECT 1 FROM reached);

COMMENT ON MACRO TABLE friend_scores IS  -- noqa: PRS
'How close each user is to the given one, by a random walk with restart on `friendships`.
Sums to 1, which a user without friends has alone. Users out of reach have no row.';
