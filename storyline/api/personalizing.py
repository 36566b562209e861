from storyline.api.session import Session


class Personalizing(Session):
    pass
