-- role: query
-- One row: the longitude of the busiest place. Maps keep within 180° of it, so that the date line
-- does not split them.
SELECT arg_max(lon, (users, -codeword_id)) AS lon
FROM codewords
WHERE topic = $topic;
