-- role: script
-- inputs: staged_links
-- Notes which links a load has brought.
INSERT INTO _internal.load_links
SELECT
    $load_id AS load_id,
    user_a,
    user_b
FROM staged_links
EXCEPT
FROM _internal.load_links
WHERE load_id = $load_id;
