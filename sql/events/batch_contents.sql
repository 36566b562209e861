-- role: query
-- The photos of one batch of albums. album_contents is in their order, so the rest is not read.
SELECT * EXCLUDE (batch) FROM album_contents  -- noqa: AM04
WHERE batch = $batch;
