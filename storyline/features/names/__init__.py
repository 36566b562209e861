"""Names clusters of photos: places, codewords and events."""

NAMING_READS = (
    "naming_sample",
    "start_phrase_uses",
    "add_phrase_uses",
    "phrase_scores",
    "drop_phrase_uses",
    "picture_words",
)
"""What a step reads by calling `name_clusters`, `name_found_places` or `name_new_subjects`."""

MENTION_READS = ("mentioning_texts",)
"""What a step reads by calling `mentioned_places`."""
