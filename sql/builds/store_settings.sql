-- role: script
INSERT INTO _internal.topic_settings (topic, settings) VALUES ($topic, $settings)
ON CONFLICT (topic) DO UPDATE SET settings = excluded.settings;
