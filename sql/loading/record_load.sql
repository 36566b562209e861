-- role: script
-- Adds a load to the ledger, and returns its id.
INSERT INTO loads
SELECT
    coalesce(max(load_id), 0) + 1 AS load_id,
    $loaded_at AS loaded_at,
    $sources AS sources,
    $topics AS topics,
    $added AS added,
    $updated AS updated,
    $unchanged AS unchanged,
    $set_aside AS set_aside
FROM loads
RETURNING load_id;
