-- role: view
-- A tie that sources give in both directions, or more than once, has its greatest weight.
CREATE OR REPLACE VIEW user_ties AS
SELECT
    least(links.user_a, links.user_b) AS user_a,
    greatest(links.user_a, links.user_b) AS user_b,
    max(links.weight) AS weight
FROM _internal.user_links AS links
WHERE links.user_a != links.user_b AND links.weight > 0
GROUP BY least(links.user_a, links.user_b), greatest(links.user_a, links.user_b);

COMMENT ON VIEW user_ties IS 'Contacts and the rows of friendship tables, each pair once.';
COMMENT ON COLUMN user_ties.user_a IS 'One of the two.';
COMMENT ON COLUMN user_ties.user_b IS 'The other.';
COMMENT ON COLUMN user_ties.weight IS 'The greatest weight that a source gave the pair.';
