from storyline.pipeline.steps import Kind, Step

_VECTORS = ("clustered_photos", "text_entries", "position_vectors")

STEPS = [
    Step(
        "fit_categories",
        run="storyline.codewords.categories:fit_categories",
        kind=Kind.FIT,
        reads=("categories_in_use", "category_presence"),
        writes=("category_codewords",),
        measure="category_presence",
    ),
    Step(
        "fit_codewords",
        run="storyline.codewords.fitting:fit_codewords",
        kind=Kind.FIT,
        reads=(
            *_VECTORS,
            "codeword_sample",
            "text_vocabulary",
            "cluster_labels",
            "available_descriptors",
        ),
        writes=("codeword_centres", "codeword_terms"),
        settings=("codewords", "descriptors", "seed"),
        measure="clustered_photo_counts",
    ),
    Step(
        "encode_photos",
        run="storyline.codewords.encoding:encode_photos",
        kind=Kind.EXTEND,
        reads=(
            *_VECTORS,
            "drop_outdated_codes",
            "unencoded_photos",
            "category_codes",
            "codeword_centres",
        ),
        writes=("photo_codes",),
        settings=("nearest_codewords",),
    ),
]
