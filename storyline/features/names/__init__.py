"""Names clusters of photos: places, codewords and events."""

NAMING_READS = ("naming_sample", "phrase_scores", "picture_words")
"""What a step reads by calling `name_clusters`, `name_new_subjects` or `place_phrases`."""

MENTION_READS = ("mentioning_texts",)
"""What a step reads by calling `mentioned_places`."""
