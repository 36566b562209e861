-- A digest of the code that last built the topic.
ALTER TABLE _internal.topic_settings ADD COLUMN built_by VARCHAR;

-- The views and macros that are ours. Any other is the user's. These are the first release's.
ALTER TABLE _internal.installed_definitions ADD COLUMN names VARCHAR[] DEFAULT [
    'album_photos', 'album_solutions', 'albums', 'all_day_probability', 'clock_kernel',
    'codewords', 'event_captions', 'event_order', 'event_transitions', 'events', 'features',
    'fold_text', 'friend_scores', 'friendships', 'graph_minute', 'group_members',
    'is_chosen_descriptor', 'kernel_weights', 'known_codeword', 'known_topic', 'labelled_edges',
    'log_gap', 'moves', 'personal_edges', 'photo_codewords', 'photo_events', 'photo_words',
    'pseudonym', 'quarter_hour', 'rejected_images', 'representative_photos', 'shrunk', 'spells',
    'story_path', 'storyline_edges', 'storyline_summary', 'stream_photos', 'streams',
    'thumbnails', 'topic_users', 'topics', 'transition_counts', 'typical_story', 'user_limit',
    'user_ties', 'users', 'visits', 'what_follows', 'without_folders'
];

-- A step is named after its table. `definition` is JSON: its code's fingerprint and its settings.
DELETE FROM _internal.build_steps
WHERE NOT starts_with(step, 'fit_');

UPDATE _internal.build_steps SET
    definition = '{}',
    step = CASE step
        WHEN 'fit_axes' THEN 'vector_axes'
        WHEN 'fit_categories' THEN 'category_codewords'
        WHEN 'fit_codewords' THEN 'codeword_centres'
        WHEN 'fit_events' THEN 'event_centres'
        WHEN 'fit_order' THEN 'order_weights'
    END;
