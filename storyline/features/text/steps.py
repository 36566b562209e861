from storyline.pipeline.step import Kind, Step

STEPS = [
    Step(
        "photo_texts",
        Kind.EXTEND,
        reads=("drop_outdated_texts", "text_batches", "batch_of_texts"),
        settings=("languages",),
    ),
    Step(
        "caption_vectors",
        Kind.EXTEND,
        reads=("drop_outdated_caption_vectors", "caption_batches", "batch_of_captions"),
        settings=("text_model",),
    ),
]
