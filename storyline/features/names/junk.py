"""Words that name nothing alone: a photo's making and sharing, dates, praise and light verbs."""

import polars as pl

from storyline.features.names.keys import key_of, keys_of
from storyline.features.text.cleaning import EMPTY_WORDS

_MAKING = """
    photos fotos pictures pics images bild bilder photography photographer photographie fotografie
    fotografia photowalk shot shots snapshot video selfie film analog analogue lens kamera dslr
    mirrorless alpha rebel powershot ixus coolpix cybershot nikkor zuiko zeiss sigma tamron tokina
    samyang voigtländer fujinon hasselblad rolleiflex mamiya ricoh casio polaroid lomo lomography
    holga ilford portra ektar velvia huawei xiaomi nokia lumia xperia galaxy android smartphone
    cameraphone mobile phone drone dji mavic photoshop photomatix snapseed hipstamatic vscocam
    picasa darktable gimp foursquare facebook twitter tumblr panoramio unsplash shutterstock getty
    insta instagood instadaily igers ifttt photooftheday picoftheday nofilter filter app upload
    uploaded explore explored edited bearbeitet kopie cropped stitch stitched tonemapped bokeh macro
    makro fisheye wideangle longexposure langzeitbelichtung blackandwhite blackwhite schwarzweiß
    noiretblanc monochrome monochrom sepia infrared bw sw bnw ilce omd photostream hugin pentacon
"""
_LICENCES = """
    creative commons creativecommons licence license lizenz attribution sharealike noncommercial
    publicdomain copyright copyleft royaltyfree stock wikimedia wikipedia cc ccby ccbysa ccbync
    ccbyncsa ccbynd ccbyncnd
"""
_DATES = """
    january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct okt nov dec dez
    januar februar märz mai juni juli oktober dezember januari februari maart mei augustus
    janvier février mars avril juin juillet août septembre octobre novembre décembre
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre
    janeiro fevereiro março maio junho julho setembro outubro novembro dezembro
    monday tuesday wednesday thursday friday saturday sunday
    montag dienstag mittwoch donnerstag freitag samstag sonntag uhr
    lundi mardi mercredi jeudi vendredi samedi dimanche
    lunes martes miércoles jueves viernes sábado domingo
    lunedì martedì mercoledì giovedì venerdì sabato domenica
    last next day today tomorrow yesterday week weekend month year
    tag tage woche jahr jour día giorno
"""
_LIGHT_VERBS = """
    become begin come decide enjoy feel get give go happen hold hope keep know let look make need
    put say see seem start take tell think try use want
"""
_PRAISE = """
    actually almost amazing awesome beautiful cute finally gorgeous lovely nice please soon
    sometimes wonderful
"""
_VAGUE = """
    add bad best big bit cool first fun good great happy join little lot new normal old
    people perfect person place pretty ready second small sure thing third time two three four way
    memory moment beauty style color colour farbe menschen leute
    view blick ausblick aussicht vue vista veduta scene scenery outdoor outdoors world
    unesco welterbe weltkulturerbe worldheritage worldheritagesite
    holiday holidays vacation travel trip tour tourism tourist sightseeing visit
    urlaub ferien reise reisen ausflug unterwegs vacances voyage vacaciones viaje vacanze viaggio
    europe europa asia africa america
"""
_KEYS = keys_of([*EMPTY_WORDS, *f"{_MAKING} {_LICENCES}".split()])
_WHOLE_KEYS = keys_of(f"{_DATES} {_LIGHT_VERBS} {_PRAISE} {_VAGUE}".split())
# Tags run these words together, as in `canoneosrebel`. Short ones would spell other words.
_RUN = "|".join(key for key in _KEYS if len(key) > 3 or key == "eos")
_JUNK = rf"^(?:{'|'.join(_KEYS + _WHOLE_KEYS)}|(?:{_RUN})+|[一二三四五六七八九十〇]*[年月日]+)$"


def is_junk(word: pl.Expr) -> pl.Expr:
    return key_of(word).str.contains(_JUNK)


def is_praise(word: pl.Expr) -> pl.Expr:
    """Such a word neither starts nor ends a name, as "Great" and "New" may."""
    return word.is_in(_PRAISE.split())


def is_time_or_light_verb(lemma: pl.Expr) -> pl.Expr:
    return lemma.is_in(f"{_DATES} {_LIGHT_VERBS}".split())
