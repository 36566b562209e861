-- role: macro
-- One row per step of a route: the people who made its moves up to that step, one after the other.
-- `routes` names a relation with one row: `wanted_topic`, and `route`, a list of codeword ids.
-- An export without visits gives no rows.
CREATE OR REPLACE MACRO _internal.route_followers(routes) AS TABLE  -- noqa: CP05
    WITH stops AS (
        SELECT
            wanted_topic,
            unnest(route) AS codeword_id,
            generate_subscripts(route, 1) AS stop
        FROM query_table(routes)
    ),

    -- The visits of one pass along the route all have the same position less stop.
    reached AS MATERIALIZED (
        SELECT
            stops.stop,
            visits.user_id
        FROM stops
        INNER JOIN visits
            ON stops.wanted_topic = visits.topic AND stops.codeword_id = visits.codeword_id
        QUALIFY
            stops.stop = row_number() OVER (
                PARTITION BY visits.stream_id, visits.leg, visits.position - stops.stop
                ORDER BY stops.stop
            )
    )

    SELECT
        stops.stop - 1 AS step,
        count(DISTINCT reached.user_id) AS followers
    FROM stops
    LEFT JOIN reached ON stops.stop = reached.stop
    WHERE EXISTS (FROM reached)
    GROUP BY stops.stop;
