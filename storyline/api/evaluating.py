from storyline.api.session import Session


class Evaluating(Session):
    pass
