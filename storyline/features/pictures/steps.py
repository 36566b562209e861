from storyline.pipeline.step import Kind, Step

STEPS = [
    Step(
        "photo_images",
        Kind.CACHE,
        also_fills=("image_vectors", "image_thumbnails", "scene_classes"),
        reads=(
            "delete_links_without_files",
            "picture_files",
            "missing_vectors",
            "store_picture_links",
            "scene_classifier",
            "unscored_images",
            "stored_vectors",
            "delete_unused_images",
            "set_aside_pictures",
        ),
        settings=("image_model", "scene_model"),
    ),
    Step(
        "vector_axes",
        Kind.FIT,
        reads=("axes_sample", "stored_vectors"),
        settings=("seed",),
        learns="the axes of pictures",
        measure="described_photo_counts",
    ),
    Step(
        "reduced_vectors",
        Kind.EXTEND,
        reads=("delete_outdated_reductions", "unreduced_photos", "vector_axes", "stored_vectors"),
    ),
]
