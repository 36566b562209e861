-- role: view
CREATE OR REPLACE VIEW itineraries AS
WITH labelled AS (
    SELECT
        routes.topic,
        routes.itinerary_id,
        routes.descriptor,
        routes.stop_ids,
        list(codewords.label ORDER BY list_position(routes.stop_ids, codewords.codeword_id))
            AS stops
    FROM _internal.itinerary_routes AS routes
    INNER JOIN codewords
        ON routes.topic = codewords.topic AND list_contains(routes.stop_ids, codewords.codeword_id)
    GROUP BY routes.topic, routes.itinerary_id, routes.descriptor, routes.stop_ids
)

SELECT
    labelled.topic,
    labelled.itinerary_id,
    labelled.descriptor,
    labelled.stops,
    labelled.stop_ids,
    profiles.users,
    profiles.streams,
    profiles.new_users,
    profiles.coverage,
    profiles.usual_start,
    profiles.usual_minutes
FROM labelled
INNER JOIN _internal.itinerary_profiles AS profiles
    ON labelled.topic = profiles.topic AND labelled.itinerary_id = profiles.itinerary_id
ORDER BY labelled.topic, labelled.itinerary_id;

COMMENT ON VIEW itineraries IS
'Routes of three different stops or more, chosen so that together they cover many people.';
COMMENT ON COLUMN itineraries.topic IS 'The topic.';
COMMENT ON COLUMN itineraries.itinerary_id IS
'From 1, by the people that it adds, the main descriptor''s first. A build may number them anew.';
COMMENT ON COLUMN itineraries.descriptor IS 'What the stops'' codewords are made from.';
COMMENT ON COLUMN itineraries.stops IS 'The labels of its stops, in order.';
COMMENT ON COLUMN itineraries.stop_ids IS 'Their codeword ids.';
COMMENT ON COLUMN itineraries.users IS
'How many people visited the stops in this order in one outing, with others allowed between.';
COMMENT ON COLUMN itineraries.streams IS 'How many outings did.';
COMMENT ON COLUMN itineraries.new_users IS
'How many of those people follow no earlier itinerary of the descriptor.';
COMMENT ON COLUMN itineraries.coverage IS
'The share of the people with three different stops in an outing who follow it or an earlier one.';
COMMENT ON COLUMN itineraries.usual_start IS
'The mean over its people of the time of day at the first stop.';
COMMENT ON COLUMN itineraries.usual_minutes IS
'The median over its people of the time from there to the last photo at the last stop.';
