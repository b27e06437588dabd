"""The place that a description names, for storyboards that have no column for it."""

import re

SAME_SHOP = "shop in question"
SHOPS = ("eatery", "cafe", "bar", "shop")
"""What "the shop" may refer back to."""

_PLACES = {
    "eatery": "noodle (?:shop|bar)|restaurant|diner|canteen|cafeteria|tavern|面馆|餐厅|餐馆|饭店|饭馆|食堂|酒楼|包厢",
    "cafe": "caf[eé]|coffee shop|tea ?house|咖啡[馆店厅]|茶[馆楼室]",
    "bar": "pub|nightclub|(?:the|a) bar|酒吧|夜店",
    SAME_SHOP: "(?:the|this|his|her) (?:shop|store)|店[里内]|这家店|小店",
    "shop": "shop|store|storefront|bakery|supermarket|mall|商店|便利店|超市|商场|书店|花店|店铺",
    "office": "office|办公室|写字楼|工位",
    "meeting room": "(?:meeting|conference|board) ?room|会议室",
    "kitchen": "kitchen|厨房",
    "bedroom": "bedroom|dormitory|卧室|宿舍|寝宫",
    "living room": "living room|lounge|apartment|客厅|公寓|出租屋",
    "bathroom": "bathroom|restroom|浴室|卫生间|洗手间",
    "corridor": "corridor|hallway|stairwell|走廊|楼道",
    "lift": "elevator|电梯",
    "hall": "lobby|ballroom|banquet hall|大厅|大堂|宴会厅|礼堂",
    "hospital": "hospital|clinic|ward|医院|病房|诊室",
    "school": "classroom|school|教室|学校|校园",
    "library": "library|图书馆|书房",
    "temple": "church|temple|chapel|教堂|寺庙|祠堂",
    "palace": "palace|throne room|castle|宫殿|大殿|皇宫|城堡",
    "court": "courtroom|police station|prison|法庭|警局|派出所|监狱|牢房",
    "works": "warehouse|factory|workshop|laboratory|garage|仓库|工厂|车间|实验室|车库|停车场",
    "gym": "gym|stadium|arena|健身房|体育[馆场]|操场",
    "station": "station|airport|车站|站台|机场|地铁",
    "vehicle": "(?:in|inside) (?:a|the|his|her) (?:car|taxi|bus|train)|车[内里厢]|船舱",
    "roof": "rooftop|balcony|天台|屋顶|阳台",
    "street": "street|alley|sidewalk|road|highway|街[道头上边角]|大街|小巷|巷子|马路|公路|路边",
    "garden": "park|garden|courtyard|yard|公园|花园|庭院|院子",
    "forest": "forest|woods|jungle|森林|树林|竹林",
    "shore": "beach|seaside|riverbank|lakeside|harbou?r|pier|海[边滩]|沙滩|[河湖江][边岸畔]|码头|渡口",
    "country": "meadow|desert|mountain|cliff|cave|village|草原|沙漠|山[顶上洞谷]|悬崖|田野|村[口庄]",
}
_FINDERS = {place: re.compile(rf"(?<![a-z])(?:{words})(?![a-z])") for place, words in _PLACES.items()}
_INDOORS = frozenset(list(_PLACES)[: list(_PLACES).index("vehicle")])
_FROM_OUTSIDE = re.compile(r"(?:exterior|outside|in front|fa[cç]ade|ext\.)(?: \S+){0,4} $")
_IN_VIEW = re.compile(
    r"(?:against|overlooking|facing|towards?|beyond|view of)(?: [\w-]+){0,5} $|(?:窗外|门外|远处|望向|看向)\w{0,5}$"
)
_OUTSIDE_OF = re.compile(r" exterior| entrance|门[口外前]|外")
_TIME_OF_DAY = re.compile(
    r"\b(?:day|night|dawn|dusk|morning|evening|later|continuous|int)\b|(?<!\w)(?:[日夜晨内]{1,2}|内景|白天|[深傍]?[夜晚]|清晨|黄昏)(?!\w)"
)


def place_named(text: str) -> str | None:
    """The first kind of place that the text is set in. A building from outside is another set than its inside."""
    text = text.casefold()
    found = [(match, place) for place, finder in _FINDERS.items() for match in finder.finditer(text)]
    if not found:
        return None
    match, place = min(found, key=lambda pair: (_is_only_seen(pair[0]), pair[0].start()))
    is_outside = _FROM_OUTSIDE.search(text[: match.start()][-60:]) or _OUTSIDE_OF.match(text, match.end())
    return f"outside of the {place}" if is_outside and place in _INDOORS else place


def _is_only_seen(match: re.Match[str]) -> bool:
    """Such as the street beyond a window."""
    return bool(_IN_VIEW.search(match.string[: match.start()][-60:]))


def set_key(heading: str) -> str:
    """A scene heading without its time of day, its punctuation or its case."""
    return re.sub(r"[\W_]+", "", _TIME_OF_DAY.sub("", heading.casefold())) or heading
