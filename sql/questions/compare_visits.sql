-- role: macro
-- One row per group and codeword: its share of the group's visits. The share of people who ever
-- came would only show that locals, with their many days, have been everywhere.
CREATE OR REPLACE MACRO compare_visits(topic, "by", descriptor := NULL) AS TABLE  -- noqa: CP05,RF06
    WITH args AS MATERIALIZED (FROM _internal.known_descriptor(topic, descriptor)),

    sightings AS (  -- noqa: ST03
        SELECT
            args.wanted_topic,
            visits.stream_id,
            visits.user_id,
            visits.arrived_at AS seen_at,
            0 AS context,
            visits.codeword_id AS choice
        FROM args
        INNER JOIN visits
            ON args.wanted_topic = visits.topic AND args.wanted_descriptor = visits.descriptor
    ),

    grouped AS (FROM _internal.in_groups('sightings', "by"))  -- noqa: RF06,ST03

    SELECT
        _internal.group_name("by", compared.group_id) AS group_name,  -- noqa: RF06
        compared.choice AS codeword_id,
        nodes.label,
        compared.share,
        compared.low,
        compared.high,
        compared.users,
        compared.group_users,
        compared.rest_share,
        compared.p_value,
        compared.is_different,
        args.wanted_descriptor AS descriptor
    FROM _internal.compare_groups('grouped') AS compared
    CROSS JOIN args
    INNER JOIN codewords AS nodes
        ON args.wanted_topic = nodes.topic AND compared.choice = nodes.codeword_id
    ORDER BY compared.context, compared.choice, compared.group_id;

COMMENT ON MACRO TABLE compare_visits IS  -- noqa: PRS
'Each codeword''s share of the visits, within groups by ''season'', ''month'',
''weekday'', ''year'', ''part of day'', ''locals'' or ''load''. `is_different`: from the other groups
beyond chance, allowing for all the comparisons in the table.';
