-- role: script
-- inputs: downloads
-- Records a batch of downloads, and returns the topics that have gained pictures.
DELETE FROM _internal.dead_links
WHERE photo_id IN (
    SELECT downloads.photo_id FROM downloads
    WHERE downloads.state IN ('fetched', 'dead')
);

INSERT INTO _internal.dead_links
SELECT
    photo_id,
    url,
    reason
FROM downloads
WHERE state = 'dead';

DELETE FROM _internal.failed_links
WHERE photo_id IN (SELECT downloads.photo_id FROM downloads);

INSERT INTO _internal.failed_links
SELECT
    photo_id,
    make_timestamp(epoch_us(now())) AS failed_at
FROM downloads
WHERE state NOT IN ('fetched', 'dead');

DELETE FROM _internal.photo_files USING downloads
WHERE photo_files.photo_id = downloads.photo_id AND downloads.state = 'fetched';

INSERT INTO _internal.photo_files BY NAME
SELECT
    photo_id,
    path
FROM downloads
WHERE state = 'fetched';

SELECT DISTINCT photo_topics.topic FROM photo_topics
INNER JOIN downloads ON photo_topics.photo_id = downloads.photo_id
WHERE downloads.state = 'fetched';
