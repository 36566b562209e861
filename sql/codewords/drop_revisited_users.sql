-- role: script
-- idle without: codeword_users
DELETE FROM _internal.codeword_users
WHERE topic = $topic AND (
    $sees_all OR user_id IN (SELECT seen.user_id FROM revisited_photos AS seen)
);
