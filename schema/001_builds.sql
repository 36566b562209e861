-- Bookkeeping. Schema main is public; _internal may change with any release.
CREATE SCHEMA _internal;

CREATE TABLE _internal.migrations (
    version INTEGER PRIMARY KEY,
    applied_at TIMESTAMP NOT NULL
);

-- One row: a digest of the views and macros that are installed.
CREATE TABLE _internal.installed_definitions (
    digest VARCHAR NOT NULL
);

-- `settings` holds only what the user chose.
CREATE TABLE _internal.topic_settings (
    topic VARCHAR PRIMARY KEY,
    settings JSON NOT NULL
);

-- Source tables that have changed since the topic's last build.
CREATE TABLE _internal.pending_changes (
    topic VARCHAR NOT NULL,
    table_name VARCHAR NOT NULL
);

-- The last run of each step.
CREATE TABLE _internal.build_steps (
    topic VARCHAR NOT NULL,
    step VARCHAR NOT NULL,
    definition VARCHAR NOT NULL,
    fitted_on JSON NOT NULL,
    skipped VARCHAR,
    seconds DOUBLE NOT NULL,
    PRIMARY KEY (topic, step)
);

-- Ids are never reused, so that an old one never gets a new meaning. `kind`: codeword or event.
CREATE TABLE _internal.id_counters (
    topic VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    next_id INTEGER NOT NULL,
    PRIMARY KEY (topic, kind)
);

-- Names given with `storyline rename`. The public views prefer them to the fitted ones.
CREATE TABLE _internal.user_names (
    topic VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    PRIMARY KEY (topic, kind, id)
);

CREATE TABLE builds (
    topic VARCHAR PRIMARY KEY,
    built_at TIMESTAMP NOT NULL,
    data_through TIMESTAMP,
    settings JSON NOT NULL
);
COMMENT ON TABLE builds IS 'The latest build of each topic.';
COMMENT ON COLUMN builds.topic IS 'The topic.';
COMMENT ON COLUMN builds.built_at IS 'When its results last changed, in UTC.';
COMMENT ON COLUMN builds.data_through IS 'When the latest photo in the build was taken.';
COMMENT ON COLUMN builds.settings IS 'Every setting of the build, defaults included.';
