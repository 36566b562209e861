"""The words that columns are named with. They are written in lower case and without accents."""

_LAT, _LON = ("lat", "latitude"), ("lon", "lng", "long", "longitude")
_SIDES = ("ref", "hemisphere")

# Besides its own name, a field goes by these sets of words, in any order. Bars part the tiers, and
# an earlier tier wins. A set with a plus is so telling that unknown words may stand beside it.
NAMES = {
    "photo_id": "photo id | flickr id | id | image id, post id, media id, guid, uuid, shortcode"
    ", pid",
    "user_id": "user id+, owner, owner id+, owner nsid, nsid+ | uid, user nsid, user guid, user"
    ", photographer | photographer id, author id, account id, person id, creator id, uploader id"
    ", member id, visitor id, tourist id"
    " | user name, owner name, owner user name, user user name, screen name, user screen name"
    ", user login, alias, path alias, author user name, photographer user name, handle"
    " | author, author name, photographer name, creator, artist, uploader, nickname, taken by"
    ", recorded by, observer, account, member, contributor, real name, owner real name"
    ", user display name, owner display name",
    "taken_at": "taken at, date taken+ | taken+, date time original+ | timestamp, date time"
    " | date | time | capture+, shot, shooting, observed, recorded, acquired, event date"
    ", local time, local date | create, digitized | dt, ts, day, data, gps date",
    "time_granularity": "taken granularity",
    "time_unknown": "taken unknown",
    "utc_offset": "offset time original | offset time, timezone offset, tz offset",
    "uploaded_at": "date upload | upload+, posted | publish, imported, submitted",
    "updated_at": "last update",
    "title": "title+ | caption | object name, headline",
    "description": "description+ | caption, caption abstract | text, body, message",
    "tags": "tag raw | tag | user tag | keyword+, hashtag+, keywords"
    " | tag name, tag list, tag text, hashtag text, xmp subject | tag+",
    "machine_tags": "machine tag",
    "lat": "latitude | lat+ | latitude+ | y, coordinate x 2",
    "lon": "longitude | lon+, lng+ | longitude+, long | x, coordinate x 1",
    "lat_ref": ", ".join(f"{axis} {side}" for axis in _LAT for side in _SIDES),
    "lon_ref": ", ".join(f"{axis} {side}" for axis in _LON for side in _SIDES),
    "gps_status": "",
    "geometry": "| geom, wkt, wkb, geojson, point, shape | lat lon, lat lng, lat long"
    " | coordinate, position, gps, geo, geotag, location",
    "accuracy": "location accuracy, geo accuracy",
    "license": "license name",
    "privacy": "privacy+ | visibility",
    "is_public": "public | visible",
    "is_private": "private | hidden, confidential",
    "is_friend": "friend visibility",
    "is_family": "family visibility",
    "is_position_public": "geo public, geo perms public, location public, position public"
    ", gps public | geo visibility, location visibility",
    "is_position_private": "geo private, location private, position private, gps private"
    ", location hidden, geo hidden | geo privacy, location privacy",
    "media": "media type, mime type",
    "image_url": "url z | url c | url m | url l | url n | url s | url o"
    " | download url, photo url | url, image link, photo link",
    "image_path": "source file | file path, path | file name, file, image, photo, image name",
    "album_id": "photoset id, set id | album",
    "topic": "",
    "user_a": "user 1, user id 1, user id a",
    "user_b": "user 2, user id 2, user id b | friend id, contact id",
    "weight": "",
    "group_id": "group nsid",
    "group_name": "",
    "clock": "| time | hour",
    "year": "",
    "month": "",
    # German's day and the Romance hour are also words for a tag and a time.
    "day": "| day month | tag",
    "hour": "| hour day | time",
    "minute": "",
    "second": "",
}

SYNONYMS = {
    "id": "identifier identifiant identificador 编号",
    "photo": "photos foto 照片 写真 фото",
    "image": "images img picture pic bild imagen imagem immagine 图片 画像",
    "user": "users usr benutzer nutzer utilisateur usuario utente gebruiker uzytkownik "
    "пользователь 用户 用戶 ユーザー 사용자",
    "owner": "besitzer proprietaire propietario proprietario eigenaar",
    "photographer": "fotograf fotografo fotograaf photographe фотограф 摄影师 撮影者",
    "author": "autor auteur autore автор 作者",
    "name": "nom nombre nome naam имя 名",
    "taken": "aufnahme aufgenommen prise toma captura scatto opname съемки 拍摄 拍攝 撮影 촬영",
    "date": "dates datum fecha дата 日期 日付 날짜",
    "time": "zeit uhrzeit hora heure ora tijd godzina время 时间 時間 時刻 시간",
    "timestamp": "zeitstempel zeitpunkt horodatage 日時 일시",
    "create": "created creation erstellt",
    "capture": "captured",
    "upload": "uploaded hochgeladen subida 上传",
    "publish": "published",
    "title": "titel titre titulo titolo tytuł название 标题 標題 タイトル 제목",
    "description": "desc descr beschreibung descripcion descricao descrizione beschrijving opis "
    "описание 描述 説明 설명",
    "tag": "tags etiquetas etiquettes tagi теги 标签 標籤 タグ 태그",
    "keyword": "keywords schlagworter schlagworte stichworter trefwoorden cles clave chave chiave",
    "hashtag": "hashtags",
    "latitude": "breitengrad breite latitud latitudine breedtegraad широта 纬度 緯度 위도",
    "longitude": "langengrad laengengrad lange laenge longitud longitudine lengtegraad долгота "
    "经度 経度 經度 경도",
    "x": "xcoord",
    "y": "ycoord",
    "coordinate": "coordinates coords coord koordinaten coordonnees coordenadas",
    "location": "standort ubicacion localisation",
    "license": "licence lizenz licencia",
    "privacy": "privacidad privacidade confidentialite privatsphare 隐私",
    "visibility": "sichtbarkeit visibilidad visibilidade visibilite visibilita zichtbaarheid",
    "public": "publicly offentlich oeffentlich publico publica publique pubblico pubblica openbaar "
    "公开 公開",
    "private": "privat prive privee privado privada privato privata 私密 非公開",
    "year": "yr yyyy jahr annee ano anno jaar год 年",
    "month": "mo monat mois mes mese maand месяц 月",
    "day": "dy jour dia giorno dag день 日",
    "hour": "hours hr hh stunde uur час 时",
    "minute": "minutes min mn mi minuto minuut минута 分",
    "second": "seconds sec ss sekunde seconde segundo 秒",
}

IDLE = (
    "photo image post flickr properties attributes fields data meta metadata info exif ifd 0 xmp "
    "iptc composite dc xp content value str string the of at on is item de du di es est ist vue"
)
"""Words that add nothing to any name."""

_OF_TIMES = "date time timestamp stamp local iso dt"
_OF_PLACES = "gps geo location position coordinate decimal degrees deg dd wgs 84 geometry"
_OF_TAKING = "local taken capture shot create original observed"
IDLE_FOR = {
    **dict.fromkeys(("taken_at", "uploaded_at", "time_granularity", "time_unknown"), _OF_TIMES),
    **dict.fromkeys(("lat", "lon"), f"{_OF_PLACES} point geom"),
    **dict.fromkeys(("lat_ref", "lon_ref", "geometry"), _OF_PLACES),
    **dict.fromkeys(("is_public", "is_private"), "visibility visible privacy flag"),
    **dict.fromkeys(
        ("year", "month", "day", "hour", "minute", "second"), f"date time {_OF_TAKING}"
    ),
    "clock": f"day {_OF_TAKING}",
    "updated_at": "date",
}

LESSER_FOR = {
    **dict.fromkeys(("taken_at", "uploaded_at"), "utc gmt unix epoch ms"),
    **dict.fromkeys(("lat", "lon"), "poi place venue"),
}
"""Words that make a column the second choice."""

ELSEWHERE = (
    "place poi venue city country region camera lens comment comments note notes count num number "
    "total max mean avg first start end home profile thumbnail modify modified crawl crawled "
    "scraped fetched predicted auto score birth job length has dest destination center centre "
    "duration exposure elapsed delta diff spent travel sunrise sunset zone offset"
)
"""Words that show a column to be about something else, as do those of the other fields."""

CUT_SHORT = ("description", "datetakenunknown", "datetakengranularity", "geo_is_public")
"""A shapefile keeps ten letters of a name."""
