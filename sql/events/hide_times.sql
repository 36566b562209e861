-- role: script
-- In a workspace: removes the times, so that nothing can read them.
UPDATE photos SET taken_at = NULL
WHERE taken_at IS NOT NULL;
