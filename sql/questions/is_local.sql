-- role: macro
-- A long span alone would also take in everybody who came back for a second short stay.
CREATE OR REPLACE MACRO is_local(first_at, last_at, active_days) AS  -- noqa: CP05
coalesce(last_at - first_at > INTERVAL 30 DAY AND active_days >= 5, FALSE);

COMMENT ON MACRO is_local IS  -- noqa: PRS
'Whether a row of `topic_users` is a local''s: photos on five days or more, over more than 30 days.';
