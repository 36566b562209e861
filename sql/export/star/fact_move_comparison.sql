-- role: query
-- One row per move of the main descriptor, way of comparing and group: `compare_moves`.
SELECT
    asked.topic, -- The topic.
    asked.kind AS compared_by, -- Season, month, weekday, year, part of day, locals or load.
    found.group_name, -- The group, such as summer.
    asked.topic || ':' || found.source_id AS source_codeword_key, -- The codeword that is left.
    asked.topic || ':' || found.target_id AS target_codeword_key, -- The codeword that is reached.
    found.source, -- The label of the one.
    found.target, -- The label of the other.
    found.share, -- Its share of the group's departures from the source. A person has one vote.
    found.low, -- Start of the share's 95% interval.
    found.high, -- End of that interval.
    found.users, -- How many people of the group have it.
    found.source_users, -- How many people of the group left the source.
    found.rest_share, -- Its share in the other groups together.
    found.p_value, -- The chance of so great a difference if the groups were alike.
    found.is_different -- Whether it is beyond chance, given all rows of its topic and compared_by.
FROM _internal.comparisons() AS asked, compare_moves(asked.topic, asked.kind) AS found
ORDER BY asked.topic, asked.kind, found.source_id, found.target_id, found.group_name;
