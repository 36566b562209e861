from storyline.pipeline.steps import Kind, Step

STEPS = [
    Step(
        "describe_pictures",
        run="storyline.vision.extraction:describe_pictures",
        kind=Kind.CACHE,
        reads=("picture_files",),
        writes=("photo_images", "image_vectors", "image_thumbnails", "scene_classes"),
        settings=("image_model", "scene_model"),
    ),
    Step(
        "fit_axes",
        run="storyline.vision.reduction:fit_axes",
        kind=Kind.FIT,
        reads=("axes_sample",),
        writes=("vector_axes",),
        measure="described_photo_counts",
    ),
    Step(
        "reduce_vectors",
        run="storyline.vision.reduction:reduce_vectors",
        kind=Kind.EXTEND,
        reads=("unreduced_photos", "delete_outdated_reductions"),
        writes=("reduced_vectors",),
    ),
]
