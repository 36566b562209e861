-- role: query
-- inputs: wanted_members
-- The rows of `wanted_members`, in album order, with what each photo says and shows.
-- Tags stand in for a missing caption. The wanted rows are the side of the join that is held.
SELECT
    wanted_members.*,  -- noqa: AM04
    texts.caption,
    coalesce(if(texts.caption IS NULL, texts.tag_terms, texts.terms), []) AS terms,
    sentences.vector AS sentence,
    pictures.vector AS picture
FROM _internal.photo_texts AS texts
RIGHT JOIN wanted_members  -- noqa: CV08
    ON texts.topic = $topic AND wanted_members.photo_id = texts.photo_id
LEFT JOIN _internal.caption_vectors AS sentences
    ON sentences.topic = $topic AND wanted_members.photo_id = sentences.photo_id
LEFT JOIN visual_vectors AS pictures ON wanted_members.photo_id = pictures.photo_id
ORDER BY wanted_members.album, wanted_members.position;
