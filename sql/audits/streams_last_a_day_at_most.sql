-- role: audit
-- A stream lasts a day at most.
SELECT
    topic,
    stream_id
FROM streams
WHERE ended_at - started_at > INTERVAL 24 HOUR;
