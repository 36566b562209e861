from storyline.features.names import MENTION_READS, NAMING_READS
from storyline.pipeline.step import Kind, Step

_VECTORS = ("codeword_terms", "text_entries", "wanted_picture_vectors")

STEPS = [
    Step(
        "category_codewords",
        Kind.FIT,
        reads=("categories_in_use",),
        learns="categories",
        measure="category_presence",
    ),
    Step(
        "places",
        Kind.FIT,
        also_fills=("place_spots", "place_phrases", "town_pins"),
        reads=(
            *(name for name in NAMING_READS if name != "picture_words"),
            "listed_places",
            "place_evidence",
            "shared_points",
            "place_sample",
            "place_words",
        ),
        looks_back_at=("former_codewords",),
        settings=("codewords",),
        learns="places",
        measure="place_evidence",
    ),
    Step(
        "codeword_centres",
        Kind.FIT,
        also_fills=("codeword_terms", "idle_centres"),
        reads=(
            *_VECTORS,
            "available_descriptors",
            "clustered_photo_counts",
            "codeword_sample",
            "text_vocabulary",
            *NAMING_READS,
            "places",
            "place_phrases",
        ),
        looks_back_at=("former_codewords",),
        settings=("codewords", "descriptors"),
        learns="codewords",
        measure="clustered_photo_counts",
    ),
    Step(
        "photo_codes",
        Kind.EXTEND,
        also_fills=("codeless_photos",),
        reads=(
            *_VECTORS,
            "drop_outdated_codes",
            "unencoded_texts",
            "unencoded_positions",
            "unencoded_pictures",
            "unencoded_mentions",
            "category_codes",
            "codeword_centres",
            "idle_centres",
            *MENTION_READS,
            "places",
            "place_spots",
            "place_phrases",
            "merge_codes",
        ),
        settings=("nearest_codewords",),
    ),
    Step("codeword_users", Kind.EXTEND, reads=("drop_revisited_users", "new_codeword_users")),
    Step(
        "main_descriptors",
        reads=("codeword_profiles", "ranked_descriptors"),
        settings=("main_descriptor",),
    ),
]
