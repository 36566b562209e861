-- role: view
-- One row per topic.
CREATE OR REPLACE VIEW topics AS
SELECT
    settings.topic,
    chosen.descriptor AS main_descriptor
FROM _internal.topic_settings AS settings
LEFT JOIN _internal.main_descriptors AS chosen ON settings.topic = chosen.topic;

COMMENT ON VIEW topics IS 'The topics that are loaded.';
COMMENT ON COLUMN topics.topic IS 'The name of a collection of photos that is analysed as one.';
COMMENT ON COLUMN topics.main_descriptor IS
'The descriptor that tells the topic best, which results use by default. NULL without codewords.';
