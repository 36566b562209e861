-- role: script
-- Numbers the new and the changed users after all others, and retires the old numbers.
INSERT INTO _internal.stream_people BY NAME
WITH held AS (
    FROM _internal.stream_people
    WHERE topic = $topic
)

SELECT
    $topic AS topic,
    users.*,  -- noqa: AM04
    (SELECT coalesce(max(earlier.person + earlier.photos), 0) FROM held AS earlier)
    + sum(users.photos) OVER (ORDER BY users.user_id) - users.photos AS person
FROM user_digests AS users
ANTI JOIN held ON users.user_id = held.user_id AND users.digest = held.digest;

DELETE FROM _internal.stream_people AS people
WHERE people.topic = $topic AND (
    $sees_all OR people.user_id IN (SELECT seen.user_id FROM revisited_photos AS seen)
) AND NOT EXISTS (
    SELECT 1 FROM user_digests AS users
    WHERE users.user_id = people.user_id AND users.digest = people.digest
);
