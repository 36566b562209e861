-- role: macro
-- One row per group and move: its share of the group's departures from the source.
CREATE OR REPLACE MACRO compare_moves(topic, "by", descriptor := NULL) AS TABLE  -- noqa: CP05,RF06
    WITH args AS MATERIALIZED (FROM _internal.known_descriptor(topic, descriptor)),

    sightings AS (  -- noqa: ST03
        SELECT
            args.wanted_topic,
            moves.stream_id,
            moves.user_id,
            moves.moved_at AS seen_at,
            moves.source_id AS context,
            moves.target_id AS choice
        FROM args
        INNER JOIN moves
            ON args.wanted_topic = moves.topic AND args.wanted_descriptor = moves.descriptor
    ),

    grouped AS (FROM _internal.in_groups('sightings', "by"))  -- noqa: RF06,ST03

    SELECT
        _internal.group_name("by", compared.group_id) AS group_name,  -- noqa: RF06
        compared.context AS source_id,
        compared.choice AS target_id,
        sources.label AS source,
        targets.label AS target,
        compared.share,
        compared.low,
        compared.high,
        compared.users,
        compared.group_users AS source_users,
        compared.rest_share,
        compared.p_value,
        compared.is_different,
        args.wanted_descriptor AS descriptor
    FROM _internal.compare_groups('grouped') AS compared
    CROSS JOIN args
    INNER JOIN codewords AS sources
        ON args.wanted_topic = sources.topic AND compared.context = sources.codeword_id
    INNER JOIN codewords AS targets
        ON args.wanted_topic = targets.topic AND compared.choice = targets.codeword_id
    ORDER BY compared.context, compared.choice, compared.group_id;

COMMENT ON MACRO TABLE compare_moves IS  -- noqa: PRS
'Each move''s share of the departures from its source, within groups by ''season'', ''month'',
''weekday'', ''year'', ''part of day'', ''locals'' or ''load''. `is_different`: from the other groups
beyond chance, allowing for all the comparisons in the table.';
