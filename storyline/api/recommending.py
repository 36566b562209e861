from storyline.api.session import Session


class Recommending(Session):
    pass
