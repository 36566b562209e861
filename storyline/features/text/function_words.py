"""The words that carry grammar and no content, in the common languages."""

from functools import cache

lazy from stop_words import get_stop_words

_STOP_WORD_LANGUAGES = (
    "ar bg ca cs da de el es fa fi fr he hi hu id it ja ko nb nl pl pt ro ru sv tr uk zh"
)

# The packaged English lists hold words that name events, such as fire, ring, home and serve.
ENGLISH = frozenset(
    """
    a an the this that these those some any each every all both either neither no not none other
    another such own same more most much many few several less least enough
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his
    himself she her hers herself it its itself they them their theirs themselves one ones someone
    something anyone anything everyone everything who whom whose which what whatever where when why
    how be am is are was were been being have has had having do does did doing done will would wo
    ca shall should can cannot could may might must and or but nor so yet if then than because as
    while until till once although though whether unless since about above across after against
    along among around at before behind below beneath beside between beyond by during for from in
    inside into near of off on onto out outside over per through throughout to toward towards under
    up down upon via with within without again already also always away ever here there just never
    now often only quite rather really still too very well etc
    """.split()  # noqa: SIM905
)

# Some language's list holds each of these, but under a photo it is far more often content.
_CONTENT = frozenset(
    """
    ada ale alt asia asian aura cat design dice dock dog email encore exact face fan force god gran
    grande ham ile inn lama mare mayor mint pendant plein point primer reeds são sea seas sedan
    seine sense soy tack take vase ville weg yang
    """.split()  # noqa: SIM905
)

HOMOGRAPHS = frozenset(
    """
    bare bin bland bra cam car care chose come comment die dig door due duo end era fare fine font
    hat hem hit hoe ill lite man mate men mitt mode pan pod pour sale sap sent sex sin sit sob solo
    son stare tan tempo ten ton total van vice volt want war
    """.split()  # noqa: SIM905
)
"""Content in an English text, and function words in another."""


@cache
def foreign() -> frozenset[str]:
    listed = {word for code in _STOP_WORD_LANGUAGES.split() for word in get_stop_words(code)}
    # The German list lacks these contractions and prepositions.
    listed |= {"beim", "ans", "aufs", "ums", "überm", "unterm", "neben", "nahe", "entlang"}
    return frozenset(listed - _CONTENT)
