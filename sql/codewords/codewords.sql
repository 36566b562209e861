-- role: view
CREATE OR REPLACE VIEW codewords AS
WITH given AS (
    SELECT names.* FROM _internal.user_names AS names
    SEMI JOIN _internal.codeword_profiles AS named
        ON names.topic = named.topic AND names.id = named.codeword_id
    WHERE names.kind = 'codeword'
)

SELECT
    profiles.topic,
    profiles.codeword_id,
    profiles.descriptor,
    CASE
        WHEN own.name IS NOT NULL THEN own.name
        WHEN taken.name IS NOT NULL THEN profiles.label || ' #' || profiles.codeword_id
        ELSE profiles.label
    END AS label,
    profiles.users,
    profiles.photo_count,
    profiles.lat,
    profiles.lon
FROM _internal.codeword_profiles AS profiles
LEFT JOIN given AS own ON profiles.topic = own.topic AND profiles.codeword_id = own.id
LEFT JOIN given AS taken ON profiles.topic = taken.topic AND profiles.label = taken.name;

COMMENT ON VIEW codewords IS
'The nodes of the storyline graphs: places, categories or clusters of photos.';
COMMENT ON COLUMN codewords.topic IS 'The topic.';
COMMENT ON COLUMN codewords.codeword_id IS 'Unique in its topic, and never given a new meaning.';
COMMENT ON COLUMN codewords.descriptor IS
'What it is made from: a column, text, position or pixels.';
COMMENT ON COLUMN codewords.label IS 'Its name, unique in its topic.';
COMMENT ON COLUMN codewords.users IS 'How many people have a photo with it on top.';
COMMENT ON COLUMN codewords.photo_count IS 'How many photos have it on top.';
COMMENT ON COLUMN codewords.lat IS 'The median latitude over those people.';
COMMENT ON COLUMN codewords.lon IS 'The median longitude over those people.';
