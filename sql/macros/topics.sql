-- role: view
-- One row per topic.
CREATE OR REPLACE VIEW topics AS
SELECT settings.topic FROM _internal.topic_settings AS settings;

COMMENT ON VIEW topics IS 'The topics that are loaded.';
COMMENT ON COLUMN topics.topic IS 'The name of a collection of photos that is analysed as one.';
