-- role: query
-- One row per batch of whole people: the range of their numbers, and how many they are.
-- A batch has about $entries codes and pairs, where a pair takes the room of two codes.
WITH density AS (
    SELECT
        count(*) / (
            SELECT sum(people.photos) FROM _internal.stream_people AS people
            WHERE people.topic = $topic
        ) AS codes
    FROM _internal.item_codes
    WHERE topic = $topic
)

SELECT
    min(people.person) AS first_person,
    max(people.person) AS last_person,
    count(*) AS users
FROM _internal.stream_people AS people
CROSS JOIN density
WHERE people.topic = $topic AND density.codes > 0
GROUP BY floor(people.person * (density.codes + 2) * $markov_order / $entries)
ORDER BY first_person
