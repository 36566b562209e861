-- role: query
-- The numbers of the batches of captions to embed.
SELECT DISTINCT batch FROM unembedded_captions;
