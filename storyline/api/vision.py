from storyline.api.session import Session


class Vision(Session):
    pass
