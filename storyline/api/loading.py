from storyline.api.session import Session


class Loading(Session):
    pass
