-- role: macro
-- The name of a group that `in_groups` has numbered.
CREATE OR REPLACE MACRO _internal.group_name(kind, group_id) AS  -- noqa: CP05
CASE _internal.comparison_kind(kind)
    WHEN 'season' THEN list_extract(['spring', 'summer', 'autumn', 'winter'], group_id + 1)
    WHEN 'month' THEN monthname(make_date(2001, group_id, 1))
    WHEN 'weekday' THEN dayname(make_date(2001, 1, 1) + (group_id - 1)::INTEGER)
    WHEN 'part of day' THEN list_extract(['morning', 'afternoon', 'evening', 'night'], group_id + 1)
    WHEN 'locals' THEN list_extract(['locals', 'visitors'], group_id + 1)
    ELSE group_id::VARCHAR
END;
