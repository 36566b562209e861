from storyline.pipeline.steps import Step

STEPS = [
    Step(
        "learn_probabilities",
        run="storyline.recommending.probabilities:learn_probabilities",
        reads=("graph_probabilities", "stored_requests"),
        writes=("edge_probabilities",),
    ),
]
