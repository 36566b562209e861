from storyline.api.session import Session


class Maintaining(Session):
    pass
