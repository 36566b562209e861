from storyline.pipeline.steps import Step

STEPS = [
    Step(
        "learn_structure",
        run="storyline.graphs.structure:learn_structure",
        reads=("lasso_edges", "stored_requests"),
        writes=("edge_coefficients",),
    ),
]
