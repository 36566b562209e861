-- role: macro
-- One row per built topic and thing that its moves and visits can be compared by.
CREATE OR REPLACE MACRO _internal.comparisons() AS TABLE  -- noqa: CP05
    SELECT
        topics.topic,
        unnest(['season', 'month', 'weekday', 'year', 'part of day', 'locals', 'load']) AS kind
    FROM topics
    SEMI JOIN builds ON topics.topic = builds.topic;
