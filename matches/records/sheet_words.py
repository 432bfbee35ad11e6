"""The words of score sheets, by language. All are spelt as `sheet_cells.fold` leaves them."""

from enum import StrEnum

from matches.rules import Announcement


class Role(StrEnum):
    """What a column holds."""

    PLAYER = "player"
    ANNOUNCER = "announcer"
    ANNOUNCEMENT = "announcement"
    DEAL = "deal"
    MATCH = "match"
    DATE = "date"


def _words(*texts: str) -> frozenset[str]:
    return frozenset(" ".join(texts).split())


# These win over any other word for the same column.
PREFERRED_HEADERS = {
    Role.DEAL: _words("deal dealno tur turno round"),
    Role.ANNOUNCER: _words("announcer anonscu anonsci anonseden sekizci"),
    Role.ANNOUNCEMENT: _words("announcement anons koz trump"),
}
# A word with two roles, such as "gra", takes the one that its column's cells fit.
HEADERS = {
    "en": {
        Role.ANNOUNCER: _words(
            "announcer announcedby bidder declarer caller calledby chooser chosenby maker",
            "trumpmaker trumpcaller player who",
        ),
        Role.ANNOUNCEMENT: _words("announcement trump trumps trumpsuit contract suit bid call"),
        Role.DEAL: _words("deal dealno dealnumber round roundno hand handno handnumber"),
        Role.MATCH: _words("match matchno game gameno session no nr # id"),
        Role.DATE: _words("date day when playedon timestamp"),
    },
    "tr": {
        Role.ANNOUNCER: _words(
            "anonscu anonsci anonseden sekizci 8ci 8li oyuncu oynayan ihaleci ihaleyialan kozcu",
            "soyleyen kozusoyleyen kozsoyleyen secen kozusecen kozsecen konusan kim kimde",
        ),
        Role.ANNOUNCEMENT: _words("anons koz kozlar kozrengi renk kontrat ihale"),
        Role.DEAL: _words("tur turno el elno dagitim"),
        Role.MATCH: _words("oyun oyunno mac macno parti partino sira sirano"),
        Role.DATE: _words("tarih gun zaman oyuntarihi"),
    },
    "bg": {
        Role.ANNOUNCER: _words(
            "обявил обявява обявяващ обявилкоза обявявакоз играч играе играчна8 играчътна8 на8",
            "осмак анонсира анонсирал избира избрал казва кои коиобявява коииграе",
            "коиена8",
        ),
        Role.ANNOUNCEMENT: _words(
            "коз козове козовабоя боя цвят обява обявяване анонс договор игра видигра вариант"
        ),
        Role.DEAL: _words("раздаване раздаванеno noраздаване разд ръка рунд кръг тур"),
        Role.MATCH: _words("игра играno noигра мач мачno партия номер noпоред"),
        Role.DATE: _words("дата ден кога датаичас"),
    },
    "pl": {
        Role.ANNOUNCER: _words(
            "rozgrywajacy rozgrywa grajacy gracz wybierajacy wybiera wybral obierajacy obiera",
            "deklarujacy licytujacy zapowiadajacy kto ktogra ktowybiera ktorozgrywa",
        ),
        Role.ANNOUNCEMENT: _words(
            "atu atut atuty kolor koloratu koloratutowy kontrakt zapowiedz deklaracja wybor",
            "gra rodzajgry rozgrywka rodzajrozgrywki",
        ),
        Role.DEAL: _words("rozdanie nrrozdania rozdanienr rozd runda tura rozgrywka"),
        Role.MATCH: _words("gra nrgry mecz nrmeczu partia nrpartii lp numer"),
        Role.DATE: _words("data dzien kiedy datagry"),
    },
}
# These columns name a player too, but not the announcer.
OTHER_NAME_HEADERS = _words(
    "dealer dealtby winner loser leader dagitan dagitici kazanan kaybeden",
    "раздава раздаващ раздал дилър победител загубил rozdajacy rozdaje zwyciezca przegrany",
)

# As in "Deniz tricks". Where a player has several columns, the earliest kind here is read.
MEASURES = (
    _words("tricks trick taken won el eli aldigi", "ръце взятки взети lewy lew wziete"),
    _words("score scores points pts puan puani skor", "точки резултат punkty pkt wynik"),
    _words(
        "total totals running cumulative toplam toplami kumulatif",
        "общо сбор сума suma razem lacznie narastajaco",
    ),
    _words("target quota hedef hedefi", "цел задължение cel limit"),
)

ANNOUNCEMENTS = {
    word: announcement
    for announcement, words in {
        Announcement.CLUBS: _words(
            "clubs club sinek ♣ ♧ спатия спатии трефа трефи spatia spatiya",
            "trefl trefle zoladz krzyz",
        ),
        Announcement.DIAMONDS: _words("diamonds diamond karo ♦ ♢ каро кари кара dzwonek dzwonki"),
        Announcement.HEARTS: _words(
            "hearts heart kupa yurek kor ♥ ♡ ❤ купа купи kier kiery serce czerwien"
        ),
        Announcement.SPADES: _words("spades spade maca ♠ ♤ пика пики pika pik piki wino"),
        Announcement.NO_TRUMP: _words(
            "notrump notrumps nt kozsuz kozsus kozyok sanzatu",
            "безкоз безкоза бк bezkoz bezatu bezatutu ba",
        ),
        Announcement.MISERE: _words(
            "misere mizer elalmaz almaz безръце безвзятки мизер bezlew minimumlew bl ml mizerka"
        ),
        Announcement.PAS: _words("pas pass пас"),
    }.items()
    for word in words
}
# S is spades in English and clubs (sinek) in Turkish. P is a pas in both, and spades in Polish.
LETTERS = {
    "en": {
        "c": Announcement.CLUBS,
        "d": Announcement.DIAMONDS,
        "h": Announcement.HEARTS,
        "s": Announcement.SPADES,
        "n": Announcement.NO_TRUMP,
        "p": Announcement.PAS,
    },
    "tr": {
        "s": Announcement.CLUBS,
        "ka": Announcement.DIAMONDS,
        "ku": Announcement.HEARTS,
        "m": Announcement.SPADES,
        "kz": Announcement.NO_TRUMP,
        "p": Announcement.PAS,
    },
    "bg": {
        "с": Announcement.CLUBS,
        "сп": Announcement.CLUBS,
        "ка": Announcement.DIAMONDS,
        "ку": Announcement.HEARTS,
        "п": Announcement.SPADES,
    },
    "pl": {
        "t": Announcement.CLUBS,
        "tr": Announcement.CLUBS,
        "ka": Announcement.DIAMONDS,
        "ki": Announcement.HEARTS,
        "p": Announcement.SPADES,
    },
}
# K, Latin or Cyrillic, begins the names of both red suits, so no language explains it.
ALL_LETTERS = frozenset("kк").union(*LETTERS.values())

# Labels of the rows below the deals.
TOTALS = _words("sum sonuc sondurum skor puan score scores σ ∑", "сбор сума точки punkty pkt")
TOTALS_STEMS = (
    "toplam",
    "total",
    "общо",
    "всичко",
    "резултат",
    "suma",
    "razem",
    "lacznie",
    "ogolem",
    "wynik",
)
SUMMARY_STEMS = (
    *("average", "avg", "mean", "best", "worst", "max", "min", "place", "rank", "winner", "wins"),
    *("target", "grandtotal", "season", "ortalama", "eniyi", "enkotu", "encok", "enaz", "sira"),
    *("derece", "kazanan", "galibiyet", "hedef", "sezon"),
    *("средн", "наидоб", "наислаб", "наилош", "макс", "мин", "място", "класиране", "побед"),
    *("цел", "сезон", "sredni", "najlep", "najgor", "maks", "miejsce", "zwyciez", "wygran"),
)
ENDED_EARLY = _words("endedearly erkenbitti прекратен прекратена przerwana")
BOTS = _words("bot bots botlar бот ботове boty")
BOT_LEVELS = {
    **dict.fromkeys(
        ("beginner", "acemi", "новак", "начинаещ", "poczatkujacy", "latwy"), "beginner"
    ),
    **dict.fromkeys(
        ("club", "intermediate", "orta", "среден", "клубен", "sredni", "klubowy"), "club"
    ),
    **dict.fromkeys(("expert", "usta", "експерт", "маистор", "ekspert", "mistrz"), "expert"),
}

# A title with one of these dates the file, and not its matches.
FILE_DATE_STEMS = (
    *("export", "generat", "print", "creat", "updat", "yazdir", "olustur", "guncel"),
    *("експорт", "отпечат", "създад", "обнов", "eksport", "wydruk", "utworz", "aktualiz"),
)
# A month may be cut to three letters or more.
MONTHS = (
    "january february march april may june july august september october november december",
    "ocak subat mart nisan mayis haziran temmuz agustos eylul ekim kasim aralik",
    "януари февруари март април маи юни юли август септември октомври ноември декември",
    "styczen luty marzec kwiecien maj czerwiec lipiec sierpien wrzesien pazdziernik listopad "
    "grudzien",
    "stycznia lutego marca kwietnia maja czerwca lipca sierpnia wrzesnia pazdziernika listopada "
    "grudnia",
)
ROMAN_MONTHS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
