-- role: view
-- One row per fitted event, with the event that it counts as after the user's merges.
CREATE OR REPLACE VIEW _internal.merged_events AS
SELECT
    centres.topic,
    centres.event_id AS fitted_id,
    coalesce(targets.event_id, centres.event_id) AS event_id
FROM _internal.event_centres AS centres
LEFT JOIN _internal.event_merges AS joined
    ON centres.topic = joined.topic AND centres.event_id = joined.id
LEFT JOIN _internal.event_centres AS targets
    ON joined.topic = targets.topic AND joined.into_id = targets.event_id;
