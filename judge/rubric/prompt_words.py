"""The words by which a prompt's parts are told apart."""

import re


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Verbs that prompts use for what people and things do. Those that are more often nouns are left out.
BARE_VERBS = _set("""
add answer appear approach argue arrange arrive ask begin bend bite blink blow bounce bow break breathe bring burn
call carry catch chase chat check cheer chew chop clap climb close comb come converse cook crash crawl cross crouch
cry cycle dance dash descend dig disappear dive do drag draw drift drink drip drive drop eat emerge enter examine exit
fall feed fight fill flee flick flip float flow fly fold follow freeze frown gasp gaze gesture get give glance glare
glide glow go grab greet grin grip hand hang have hide hit hold hop hover hug hurry jog jump kick kiss kneel knock
laugh lean leap leave lie lift listen look lower march meet mop move murmur nod offer open pace pass pause peer
perform pet pick place play point pose pour press pull punch push put raise reach read remain reply rest return ride
rise roll rub run rush sail say scream serve set shake share shine shout shrug sigh sing sink sip sit skate sleep
slice slide slurp smile sob speak spin sprint stand stare start stay steam step stir stop stretch stride stroll
struggle surf swallow sway sweep swim swing take talk tap throw tilt toss touch tremble turn type wait wake walk
wander wash watch wave weep whisper wipe work wrestle write yell
""")


def _third_person(stem: str) -> str:
    if stem.endswith(("s", "sh", "ch", "o", "x")):
        return f"{stem}es"
    return re.sub(r"(?<=[^aeiou])y$", "ie", stem).replace("have", "ha") + "s"


def _participles(stem: str) -> set[str]:
    return {f"{stem}ing", f"{stem.removesuffix('e')}ing", f"{stem}{stem[-1]}ing", re.sub(r"ie$", "ying", stem)} - {stem}


INFLECTED_VERBS = frozenset({*map(_third_person, BARE_VERBS), *(f for stem in BARE_VERBS for f in _participles(stem))})
LINKING_VERBS = frozenset({"is", "are", "was", "were", "shows", "seems"})
NUMBERS = _set("two three four five six seven eight nine ten several many some")
INTRODUCERS = NUMBERS | {"a", "an", "one"}
"""Words that bring a new subject in."""
DETERMINERS = INTRODUCERS | {"the", "his", "her", "their", "its", "both"}
PRONOUNS = frozenset({"he", "she", "they", "it", "someone"})
PREPOSITIONS = _set("in on at of with by for from to into onto over under behind beside about past and or")
LOCATIVES = _set("inside outside in on at under against beside by along across through near")
BEINGS = _set(
    "man men woman women girl boy child children baby lady person people couple owner doctor mother father waiter "
    "officer cat kitten dog puppy horse bird rabbit fox bear robot"
)
UNSEEN_THINGS = _set(
    "breeze wind scene light sunlight glow shadow atmosphere mood silence moment feeling gaze smell sense air "
    "second seconds minutes hour hours day days year years time times job life smile look laugh pause beat"
)
ADJECTIVE = re.compile(
    r"\w{3,}(?:ful|ous|ish)|wooden|golden|rustic|old|young|big|large|small|tiny|long|tall|dark|bright|soft|warm|"
    r"red|orange|yellow|green|blue|purple|pink|brown|black|white|gr[ae]y"
)


def _any_of(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{english})\b|{chinese}", re.IGNORECASE)


CAMERA_WORK = _any_of(
    r"(?<!the )camera|^the camera|shot|lens|composition|fram(?:e|ed|ing)|zooms?|dolly|depth of field|fps|\d+k|"
    r"masterpiece",
    r"镜头(?![前里])|运镜|机位|景深|[远全中近]景|特写",
)
HEARD = _any_of(
    r"sounds?|audio|music|voice|says?|saying|asks?|replies|whispers?|narrat\w+|heard|rings|jingles|"
    r"ambient|ambience|off[- ]screen",
    r"声|音乐|音效|配乐|旁白|画外|台词|[说问喊]道?$",
)

PLACE = _any_of(
    r"\w*rooms?|kitchen|office|hall\w*|corridor|lobby|shop|store|\w*market|cafe|café|restaurant|bar|hospital|clinic|"
    r"school|library|station|airport|train|church|temple|palace|castle|house|home|apartment|studio|stage|arena|stadium|"
    r"gym|court|pool|factory|warehouse|garage|street|road|alley|path|bridge|city|town|village|rooftop|roof|balcony|"
    r"\w*yard|garden|park|farm|field|meadow|forest|woods|jungle|mountains?|hills?|valley|desert|cave|beach|shore|coast|"
    r"sea|ocean|lake|river|harbou?r|dock|sky|space|moon|snow|rain|countryside|counter|table|desk|sofa|bed|backdrop|"
    r"night|dusk|dawn|sunset|sunrise|indoors|outdoors",
    r"[室厅房屋店馆街巷院园场滩]|海边|[河湖江山]|树林|森林|草[地原]|天台|屋顶|车[站内里]|码头|桌上|背景|夜|黄昏|清晨",
)
CHINESE_SUBJECT = re.compile(
    r"[男女人孩穿戴猫狗马鸟车]|老[板爷奶师]|医生|警察|情侣|朋友|运动员|宇航员|"
    r"头发|[长短]发|一[个只辆位名群对杯碗棵]"
)
CHINESE_ACTION = re.compile(
    r"[走跑跳坐站躺蹲跪推拉拿抱握举吃喝看望笑哭打踢骑擦递翻睡唱弹玩摔飞爬洗扫追扔捡吻]|转身|[回点]头|挥手|检查|聊天|做饭|开车|钓鱼"
)
