-- role: query
-- One row: how a text table that starts with its header quotes and escapes.
SELECT
    sniffed.quote,
    sniffed.escape
FROM sniff_csv(
    $path, delim = $separator, header = TRUE, skip = 0, comment = '', all_varchar = TRUE,
    ignore_errors = TRUE, sample_size = -1
) AS sniffed;
