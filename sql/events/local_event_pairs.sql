-- role: table
-- idle without: album_labels
WITH sequences AS (FROM decoded_sequences)  -- noqa: ST03

FROM _internal.count_transitions('sequences');
