-- role: view
CREATE OR REPLACE VIEW photo_codewords AS
SELECT
    codes.topic,
    codes.photo_id,
    codes.descriptor,
    codes.codeword_id,
    codewords.label,
    codes.rank,
    codes.weight
FROM _internal.photo_codes AS codes
INNER JOIN codewords
    ON codes.topic = codewords.topic AND codes.codeword_id = codewords.codeword_id;

COMMENT ON VIEW photo_codewords IS 'Each photo''s nearest codewords, per descriptor.';
COMMENT ON COLUMN photo_codewords.topic IS 'The topic.';
COMMENT ON COLUMN photo_codewords.photo_id IS 'The photo.';
COMMENT ON COLUMN photo_codewords.descriptor IS 'What the codeword is made from.';
COMMENT ON COLUMN photo_codewords.codeword_id IS 'The codeword.';
COMMENT ON COLUMN photo_codewords.label IS 'The codeword''s label.';
COMMENT ON COLUMN photo_codewords.rank IS '1 for the photo''s top codeword of this descriptor.';
COMMENT ON COLUMN photo_codewords.weight IS 'Sums to 1 per photo and descriptor.';
