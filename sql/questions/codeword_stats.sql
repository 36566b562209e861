-- role: view
CREATE OR REPLACE VIEW codeword_stats AS
SELECT
    codewords.topic,
    codewords.codeword_id,
    codewords.descriptor,
    codewords.label,
    coalesce(totals.users, 0) AS users,
    coalesce(totals.visits, 0) AS visits,
    coalesce(totals.starts, 0) AS starts,
    coalesce(totals.ends, 0) AS ends,
    totals.busiest_hour,
    totals.busiest_month,
    totals.min_stay_minutes,
    totals.max_stay_minutes,
    coalesce(totals.stay_users, 0) AS stay_users
FROM codewords
LEFT JOIN _internal.visit_totals AS totals
    ON codewords.topic = totals.topic AND codewords.codeword_id = totals.codeword_id;

COMMENT ON VIEW codeword_stats IS 'What each codeword''s visits are like.';
COMMENT ON COLUMN codeword_stats.topic IS 'The topic.';
COMMENT ON COLUMN codeword_stats.codeword_id IS 'The codeword.';
COMMENT ON COLUMN codeword_stats.descriptor IS 'What it is made from.';
COMMENT ON COLUMN codeword_stats.label IS 'Its label.';
COMMENT ON COLUMN codeword_stats.users IS
'How many people have a visit to it, which needs a usable time.';
COMMENT ON COLUMN codeword_stats.visits IS 'How many visits it has.';
COMMENT ON COLUMN codeword_stats.starts IS 'How many outings start here and go on elsewhere.';
COMMENT ON COLUMN codeword_stats.ends IS 'How many outings come from elsewhere and end here.';
COMMENT ON COLUMN codeword_stats.busiest_hour IS
'The hour, from 0, in which most people arrive. NULL if the photos have dates only.';
COMMENT ON COLUMN codeword_stats.busiest_month IS 'The month, from 1, in which most people do.';
COMMENT ON COLUMN codeword_stats.min_stay_minutes IS
'A lower bound on the stay: first photo to last, in visits with photos at two times or more.
The median over people, or NULL with fewer than three.';
COMMENT ON COLUMN codeword_stats.max_stay_minutes IS
'An upper bound, for those of these visits that lie between two moves: from the photo before to the
photo after, travel included. The median over people, or NULL with too few.';
COMMENT ON COLUMN codeword_stats.stay_users IS 'How many people are behind min_stay_minutes.';
