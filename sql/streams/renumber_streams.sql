-- role: script
-- Puts old and new streams into one order of time. `renumber_visits` says why it takes a table.
CREATE OR REPLACE TEMP TABLE stream_numbers AS
SELECT
    stream_id AS old_id,
    row_number() OVER (ORDER BY period_start, user_id) AS new_id
FROM _internal.stream_members
WHERE topic = $topic AND position = 1
QUALIFY old_id != new_id;

UPDATE _internal.stream_members AS members SET stream_id = stream_numbers.new_id
FROM stream_numbers
WHERE members.topic = $topic AND members.stream_id = stream_numbers.old_id;

DROP TABLE stream_numbers;
