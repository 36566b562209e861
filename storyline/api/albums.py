from storyline.api.session import Session


class Albums(Session):
    pass
