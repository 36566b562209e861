-- role: script
-- Returns the first id after those reserved.
INSERT INTO _internal.id_counters VALUES ($topic, $kind, 1 + $amount)
ON CONFLICT (topic, kind) DO UPDATE SET next_id = next_id + $amount
RETURNING next_id;
