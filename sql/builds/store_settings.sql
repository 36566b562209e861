INSERT OR REPLACE INTO _internal.topic_settings VALUES ($topic, $settings);
