-- role: macro
-- What a comparison is by, however it was typed.
CREATE OR REPLACE MACRO _internal.comparison_kind(typed) AS  -- noqa: CP05
CASE regexp_replace(lower(typed::VARCHAR), '[^a-z]|the|s$', '', 'g')
    WHEN 'season' THEN 'season'
    WHEN 'month' THEN 'month'
    WHEN 'weekday' THEN 'weekday'
    WHEN 'year' THEN 'year'
    WHEN 'partofday' THEN 'part of day'
    WHEN 'local' THEN 'locals'
    WHEN 'load' THEN 'load'
    ELSE error(
        concat(
            'Cannot compare by ''', typed, '''. Try ''season'', ''month'', ''weekday'', ''year'', ',
            '''part of day'', ''locals'' or ''load''.'
        )
    )
END;
