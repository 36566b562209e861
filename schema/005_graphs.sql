-- The structure of the storyline graphs.
CREATE TABLE _internal.transition_totals (
    topic VARCHAR NOT NULL,
    lag INTEGER NOT NULL,
    source_id INTEGER NOT NULL,
    target_id INTEGER NOT NULL,
    count DOUBLE NOT NULL,
    users BIGINT NOT NULL
);

-- What `personalize` was asked for. Every build refreshes these graphs.
CREATE TABLE _internal.graph_requests (
    topic VARCHAR NOT NULL,
    graph_id INTEGER NOT NULL,
    user_id VARCHAR,
    month INTEGER,
    near_lat DOUBLE,
    near_lon DOUBLE
);

-- The lasso's support. Graph 0 is the crowd's; the others are in graph_requests.
CREATE TABLE _internal.edge_coefficients (
    topic VARCHAR NOT NULL,
    graph_id INTEGER NOT NULL,
    minute INTEGER NOT NULL,
    lag INTEGER NOT NULL,
    source_id INTEGER NOT NULL,
    target_id INTEGER NOT NULL,
    coefficient DOUBLE NOT NULL
);
