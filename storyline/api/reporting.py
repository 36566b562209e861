from storyline.api.session import Session


class Reporting(Session):
    pass
