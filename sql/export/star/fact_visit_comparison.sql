-- role: query
-- One row per codeword of the main descriptor, way of comparing and group: `compare_visits`.
SELECT
    asked.topic, -- The topic.
    asked.kind AS compared_by, -- Season, month, weekday, year, part of day, locals or load.
    found.group_name, -- The group, such as summer.
    asked.topic || ':' || found.codeword_id AS codeword_key, -- The codeword.
    found.label, -- Its label.
    found.share, -- Its share of the group's visits. A person has one vote.
    found.low, -- Start of the share's 95% interval.
    found.high, -- End of that interval.
    found.users, -- How many people of the group have it.
    found.group_users, -- How many people the group has.
    found.rest_share, -- Its share in the other groups together.
    found.p_value, -- The chance of so great a difference if the groups were alike.
    found.is_different -- Whether it is beyond chance, given all rows of its topic and compared_by.
FROM _internal.comparisons() AS asked, compare_visits(asked.topic, asked.kind) AS found
ORDER BY asked.topic, asked.kind, found.codeword_id, found.group_name;
