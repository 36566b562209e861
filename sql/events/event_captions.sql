-- role: view
CREATE OR REPLACE VIEW event_captions AS
SELECT
    captions.topic,
    captions.event_id,
    captions.rank,
    captions.caption,
    captions.photo_id,
    captions.users
FROM _internal.prototypical_captions AS captions;

COMMENT ON VIEW event_captions IS 'Up to ten prototypical captions per event.';
COMMENT ON COLUMN event_captions.topic IS 'The topic.';
COMMENT ON COLUMN event_captions.event_id IS 'The event.';
COMMENT ON COLUMN event_captions.rank IS
'1 is the most typical: many people used its words, and they fit.';
COMMENT ON COLUMN event_captions.caption IS 'The most common spelling of those words.';
COMMENT ON COLUMN event_captions.photo_id IS 'A photo with this caption.';
COMMENT ON COLUMN event_captions.users IS 'How many people wrote this very caption.';
