from storyline.pipeline.step import Kind, Step

_VECTORS = ("codeword_terms", "text_entries", "position_vectors", "wanted_picture_vectors")

STEPS = [
    Step(
        "category_codewords",
        Kind.FIT,
        reads=("categories_in_use",),
        learns="categories",
        measure="category_presence",
    ),
    Step(
        "codeword_centres",
        Kind.FIT,
        also_fills=("codeword_terms",),
        reads=(
            *_VECTORS,
            "available_descriptors",
            "clustered_photo_counts",
            "codeword_sample",
            "text_vocabulary",
            "cluster_labels",
        ),
        looks_back_at=("former_codewords",),
        settings=("codewords", "descriptors", "seed"),
        learns="codewords",
        measure="clustered_photo_counts",
    ),
    Step(
        "photo_codes",
        Kind.EXTEND,
        reads=(
            *_VECTORS,
            "drop_outdated_codes",
            "unencoded_photos",
            "category_codes",
            "category_codewords",
            "codeword_centres",
        ),
        settings=("nearest_codewords",),
    ),
    Step("main_descriptors", reads=("ranked_descriptors",), settings=("main_descriptor",)),
]
