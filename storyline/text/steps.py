from storyline.pipeline.steps import Kind, Step

STEPS = [
    Step(
        "photo_texts",
        writes=("photo_texts",),
        reads=("drop_outdated_texts", "unanalysed_texts"),
        run="storyline.text.captions:analyse_new_texts",
        kind=Kind.EXTEND,
        settings=("languages",),
    ),
    Step(
        "caption_vectors",
        writes=("caption_vectors",),
        reads=("drop_outdated_caption_vectors", "unembedded_captions"),
        run="storyline.text.sentences:embed_new_captions",
        kind=Kind.EXTEND,
        settings=("text_model",),
    ),
]
