"""What a heading or a label means, in Finnish, Swedish or English."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from companion.exchange.spreadsheets.cells import REMEMBERED
from companion.exchange.spreadsheets.cells.dates import without_dates
from companion.exchange.spreadsheets.cells.values import Kind, is_word, kind_of, number_in
from companion.exchange.spreadsheets.reading import Numbers
from companion.games.registry import GAMES


class Role(Enum):
    """Where a heading has words of several roles, the first here wins: "hand total" is TOTAL."""

    ASIDE = auto()
    SUMMARY = auto()
    NOTE = auto()
    DEALER = auto()
    ADJUSTMENT = auto()
    TOTAL = auto()
    POINTS = auto()
    DATE = auto()
    PLAYER = auto()
    TEAM = auto()
    HAND = auto()
    GAME = auto()
    NAME = auto()


_WORDS = {
    Role.ASIDE: """pass passing passed direction left right across hold keep tricks check checksum
        ok time seat place location venue target vaihto suunta vasen vasemmalle oikea oikealle
        vastapäätä tikit tarkistus tarkiste aika klo paikka tavoite byte riktning vänster höger
        mittemot stick kontroll tid plats mål duration kesto jakoja error missing virhe puuttuu
        fel saknas""",
    Role.SUMMARY: """average avg mean median rank ranking position winner winners wins won losses
        loser lost difference diff lead margin best worst standings summary statistics stats
        keskiarvo ka sija sijoitus voittaja voitot voittoja häviäjä ero erotus yhteenveto tilasto
        tilastot medel medeltal snitt placering vinnare vinster segrar förlorare skillnad
        sammanfattning statistik remaining jäljellä kvar record ennätys rekord""",
    Role.NOTE: """note notes comment comments remark remarks huom huomautus huomautukset huomio
        huomiot kommentti kommentit muistiinpanot lisätiedot anteckning anteckningar kommentar
        kommentarer anmärkning anm obs""",
    Role.DEALER: "dealer dealt jakaja jakoi givare",
    Role.ADJUSTMENT: """adjustment adjust correction handicap start penalty korjaus oikaisu tasoitus
        alku sakko sakot penalties justering rättelse straff""",
    Role.TOTAL: """total totals tot sum subtotal running cumulative cum cumul final overall balance
        σ yhteensä yht summa välisumma juokseva kertymä tilanne saldo kokonaispisteet yhteispisteet
        lopputulos loppupisteet lopputilanne kumulatiivinen totalt totalpoäng totalsumma sammanlagt
        löpande ställning slutresultat slutsumma slutställning delsumma ackumulerat s:a
        kaikkiaan altogether""",
    Role.POINTS: """points point pts score scores scored result results pisteet pistettä piste
        pisteitä pistemäärä tulos tulokset kirjatut poäng resultat bokförda""",
    Role.DATE: """date day played timestamp datetime when päivä päivämäärä pvm pelipäivä päiväys
        datum dag""",
    Role.PLAYER: "player players name names who person pelaaja pelaajat nimi nimet spelare namn",
    Role.TEAM: "team side pair joukkue pari puoli lag par sida",
    Role.HAND: """hand hands round rounds rnd rd deal deals turn row jako jaot käsi kierros
        kierrokset krs erä rivi giv givar given omgång omg runda rond varv rad""",
    Role.GAME: """game games match session night table peli pelit ottelu ilta pöytä spel parti kväll
        bord year vuosi år season kausi säsong rematch uusinta revanssi revansch""",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_DETAILS = {
    word.replace("_", " "): name
    for game in reversed(GAMES.values())
    for name, words in game.spreadsheet.details.items()
    for word in words.split()
}
_ROLES |= dict.fromkeys(_DETAILS, Role.ASIDE)
_COUNTING = frozenset(
    {"no", "nr", "nro", "n:o", "num", "number", "numero", "nummer", "id", "index"}
)
_FILLERS = _COUNTING | {"of", "per", "the", "this", "in", "after", "so", "far", "grand", "s"}
_INFLECTED = {
    **{"pelin": "peli", "jaon": "jako", "pelaajan": "pelaaja", "kierroksen": "kierros"},
    **{"poängen": "poäng", "summan": "summa", "spelet": "spel", "spelaren": "spelare"},
    **{"spelar": "spelare", "omgången": "omgång", "laget": "lag"},
}
_PARTS = {word for word in (*_ROLES, *_INFLECTED) if len(word) > 3} | _COUNTING | {"giv", "lag"}
COUNTED = (Role.HAND, Role.GAME, Role.PLAYER, Role.TEAM)
_COUNTERS = (*"hrdjkg", "page", "sivu", "klo")
_GIVEN_NAMES = frozenset({"dag", "ilta"})
# In "Per total" and "S score" these are players, though elsewhere they are mere words.
_OWNERS = _GIVEN_NAMES | {"per", "s"}
_TOKEN = re.compile(r"(?:[^\W\d_]:)?[^\W\d_]+")
_ORDINAL = re.compile(
    r"(?:([^\W\d_]+)[\s._#:-]*|#\s*)?([0-9]{1,6})(?:\.|st|nd|rd|th|:[ae])?\s*([^\W\d_]*)[.:)]?"
)
_PAIR = re.compile(r" ?[&+/,–] ?| (?:and|ja|och|o\.?|-) ", re.I)
OUR_SIDE = frozenset({"us", "we", "me", "vi"})
_SIDES = OUR_SIDE | {"them", "they", "he", "te", "ne", "de", "dom", "ni"}
_RUNNING = r"running|cumulative|juoksev|kumulatiiv|kertym|löpande|ackumuler"
_PER_HAND = r"(per|each|by) (hand|round|deal|giv|jako|omgång)|jaoittain|jakokohtai"


class Heading(NamedTuple):
    """`name` is what the known words leave over: "Aino" of "Aino total"."""

    role: Role | None
    name: str = ""


@lru_cache(maxsize=REMEMBERED)
def heading_of(text: str) -> Heading:
    """A blank has no role, and an unknown word is a name."""
    if text in ("#", "№"):
        return Heading(Role.HAND)
    if text in ("=", "∑"):
        return Heading(Role.TOTAL)
    if kind_of(text) in (Kind.BLANK, Kind.DASH, Kind.DATE):
        return Heading(None)
    whole = " ".join(text.split()).removesuffix(":")
    spaced = re.sub(r"(?<=[a-zäöå])(?=[A-Z])", " ", whole[:100])
    spaced = _TOKEN.sub(lambda token: _taken_apart(token[0]), spaced)
    tokens = _TOKEN.findall(spaced)
    words = [_INFLECTED.get(token.lower(), token.lower()) for token in tokens]
    roles = [_ROLES[word] for word in words if word in _ROLES]
    if not roles:
        counts = bool(words) and _COUNTING.issuperset(words) and not re.search(r"\d", whole)
        return Heading(Role.HAND) if counts else Heading(Role.NAME, whole)
    role = min(roles, key=lambda role: role.value)
    if len(words) == 2 and words[0] in _OWNERS and role in (Role.POINTS, Role.TOTAL):
        return Heading(role, tokens[0])
    if _ROLES.keys() | _FILLERS >= set(words):
        return Heading(role)
    rest = spaced
    for token, word in zip(tokens, words, strict=True):
        if word in _ROLES:
            rest = re.sub(rf"(?<![^\W_]){token}(?![^\W_])", "", rest, count=1)
    return Heading(role, re.sub(r"['’]s$", "", " ".join(rest.split()).strip(" _-–:.,()[]/")))


def _taken_apart(word: str) -> str:
    """Two known words written as one, such as "gameid" or "jakopisteet", come apart."""
    if word.lower() not in _ROLES:
        for cut in range(3, len(word) - 1):
            if word[:cut].lower() in _PARTS and word[cut:].lower() in _PARTS:
                return f"{word[:cut]} {word[cut:]}"
    return word


@lru_cache(maxsize=REMEMBERED)
def detail_in(text: str) -> str | None:
    """Which of the games' details a heading or a note speaks of."""
    tokens = _TOKEN.findall(text[:100].lower())
    phrases = (" ".join(tokens[at : at + n]) for at in range(len(tokens)) for n in (3, 2, 1))
    words = (*phrases, text, *re.findall("[\U0001f300-\U0001faff]", text[:100]))
    return next((_DETAILS[word] for word in words if word in _DETAILS), None)


def is_given_name(text: str) -> bool:
    """Dag and Ilta are players more often than they are "day" and "evening"."""
    return text.lower() in _GIVEN_NAMES


@lru_cache(maxsize=REMEMBERED)
def role_of(text: str) -> Role | None:
    """The role of a heading that is made of known words alone."""
    role, name = heading_of(text)
    return Role.NAME if name or is_given_name(text) else role


def is_name(text: str) -> bool:
    return is_word(text) and role_of(text) is Role.NAME and hand_number(text) is None


@lru_cache(maxsize=REMEMBERED)
def hand_number(text: str) -> int | None:
    """The 3 of "3", "3.", "Hand 3", "R3" or "3rd deal"."""
    if (number := number_in(text)) is not None:
        return abs(number) if text.startswith("(") else number
    if in_round := re.fullmatch(r"([0-9]{1,2})\.[1-6]", text):
        return int(in_round[1])
    if not (match := _ORDINAL.fullmatch(re.sub(r"(?i)^(?:after|efter) ", "", text))):
        return None
    word = (match[1] or match[3]).lower()
    if word in ("", "h", "r", "d", "j", "k", "g") or heading_of(word).role is Role.HAND:
        return int(match[2])
    return None


def pair_in(heading: str | None) -> tuple[str, str] | None:
    """Also of "Us (Aino & Liisa)" and "Team 1: Aino & Liisa"."""
    behind = re.fullmatch(r"([^:(]{1,30}?) ?[:(] ?(.*?)\)?", heading or "")
    names = _PAIR.split(behind[2] if behind and is_side(behind[1]) else heading or "")
    return (names[0], names[1]) if len(names) == 2 and all(names) else None


@lru_cache(maxsize=REMEMBERED)
def strays(text: str) -> tuple[int, ...]:
    """The numbers in a text, but for dates and those that count, as in "Game 2"."""

    def unless_counting(match: re.Match[str]) -> str:
        word = match[1] or match[2]
        return " " if role_of(word) in COUNTED or word.lower() in _COUNTERS else match[0]

    rest = without_dates(text)
    for pattern in (
        r"\b([^\W\d_]+)()[ _#.]{0,2}\d+",
        r"\b()\d+(?:\.|st|nd|rd|th|:[ae]) ([^\W\d_]+)",
    ):
        rest = re.sub(pattern, unless_counting, rest)
    return tuple(int(n) for n in re.findall(r"(?:(?<!\w)-)?\d{1,9}", rest.replace("−", "-")))


def is_round(title: str) -> bool:
    """Such as "Round 2", which counts something within a game."""
    return role_of(title) is Role.HAND and hand_number(title) is not None


def is_side(heading: str | None) -> bool:
    """Whether it is a word for a team, such as Us, rather than anybody's name."""
    return (heading or "").lower() in _SIDES or heading_of(heading or "").role is Role.TEAM


def game_in(title: str) -> str | None:
    called = ((name, game.spreadsheet.called) for name, game in GAMES.items())
    named = [name for name, words in called if words and re.search(words, title, re.I)]
    return named[0] if len(named) == 1 else None


def numbers_in(title: str) -> Numbers | None:
    running, per_hand = (re.search(words, title, re.I) for words in (_RUNNING, _PER_HAND))
    if bool(running) == bool(per_hand):
        return None
    return "totals" if running else "points"
