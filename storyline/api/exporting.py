from storyline.api.session import Session


class Exporting(Session):
    pass
