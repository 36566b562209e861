"""What photos show: descriptors, scenes, embeddings and thumbnails."""
