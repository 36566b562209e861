-- role: script
INSERT INTO _internal.graph_requests
VALUES ($topic, $graph_id, $for_user, $month, $near_lat, $near_lon);
