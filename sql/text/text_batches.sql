-- role: query
-- The numbers of the batches of new text.
SELECT DISTINCT batch FROM unanalysed_texts;
