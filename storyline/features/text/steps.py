from storyline.pipeline.step import Kind, Step

STEPS = [
    Step(
        "photo_texts",
        Kind.EXTEND,
        reads=("drop_outdated_texts", "unanalysed_texts"),
        settings=("languages",),
    ),
    Step(
        "caption_vectors",
        Kind.EXTEND,
        reads=("drop_outdated_caption_vectors", "unembedded_captions"),
        settings=("text_model",),
    ),
]
