"""What storyboards call their fields."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from judge.errors import BadInput, unknown

_NAMES = {
    "shot": (
        "镜号 镜头号 镜头编号 镜头序号 分镜号 分镜编号 分镜序号 镜次 shotid shotno shotnum shotnumber "
        "shotindex shot# shotidx cutid cutno"
    ),
    "serial": "序号 编号 id no # number num index idx panel",
    "episode": "集 集数 集号 剧集 集次 episode ep episodeid episodeno episodenum episodenumber",
    "prompt": "提示词 视频提示词 prompt videoprompt motionprompt",
    "description": (
        "画面 画面内容 画面描述 画面建议 画面说明 镜头内容 镜头描述 分镜描述 分镜内容 内容 描述 动作 "
        "人物动作 角色动作 表演 剧情 情节 场景描述 视觉 "
        "description desc visual visuals visualdescription visualdesc shotdescription scenedescription action actions "
        "content picture video blocking whatwesee"
    ),
    "still": (
        "首帧 首帧描述 关键帧 首帧提示词 图片提示词 图像提示词 生图提示词 文生图提示词 frame firstframe "
        "keyframe imageprompt keyframeprompt "
        "firstframeprompt t2iprompt"
    ),
    "dialogue": "台词 对白 对话 台词内容 人物台词 角色台词 dialogue dialog dialogues line lines speech spokenlines",
    "narration": "旁白 口播 口播文案 配音 文案 画外音 解说 解说词 独白 narration voiceover vo",
    "speaker": "说话人 说话者 发言人 speaker",
    "on_screen_text": (
        "字幕 屏幕文字 画面文字 花字 onscreentext textonscreen screentext subtitle subtitles caption "
        "captions super overlay"
    ),
    "characters": (
        "人物 角色 出场人物 出场角色 出镜人物 演员 characters character cast characterids maincharacter people who"
    ),
    "subjects": "主体 subjects subject expectedsubjects",
    "scene": "场景 地点 场地 场景名称 scene location setting set sceneid scenename",
    "scene_number": "场次 场号 场 sceneno scenenum scenenumber sceneindex scene#",
    "props": "道具 props prop propids",
    "camera": (
        "运镜 运镜方式 镜头运动 摄法 拍摄方式 拍摄手法 摄影机运动 camera cameramove cameramovement "
        "cameramotion movement move"
    ),
    "framing": "景别 镜别 镜头类型 framing size shotsize shottype scale shotscale",
    "angle": "角度 机位 视角 拍摄角度 angle cameraangle",
    "lighting": "光线 灯光 光影 色调 lighting light",
    "duration": (
        "时长 镜头时长 预计时长 秒数 秒 持续时间 长度 duration durations durationsec durationsecs "
        "durationseconds durationms "
        "dur length seconds secs sec"
    ),
    "time": "时间 时间码 时间轴 时间段 时段 起止时间 time timecode timing timestamp timerange",
    "start": "开始 开始时间 起始 起始时间 入点 start starts starttime startsec in",
    "end": "结束 结束时间 出点 end ends endtime endsec out",
    "audio": (
        "声音 音效 音乐 配乐 背景音乐 背景音 环境音 音频 audio sound sounds sfx soundeffect soundeffects "
        "music bgm soundscape audiodesc"
    ),
    "transition": "转场 转场方式 transition transitiontonext",
}
_FIELD_OF = {name: field for field, names in _NAMES.items() for name in names.split()}
# These hold the shot's number in one storyboard, and its size or its description in another.
_AMBIGUOUS = frozenset({"镜头", "分镜", "镜", "shot", "cut"})
_TRADITIONAL = str.maketrans(
    "鏡頭號編畫內時長運別詞臺對話場聲樂轉間開結數動說員機線幕劇",
    "镜头号编画内时长运别词台对话场声乐转间开结数动说员机线幕剧",
)
FIELDS = tuple(_NAMES)
TEXT_FIELDS = frozenset({"prompt", "description", "still", "dialogue", "narration"})


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """The same for "Shot No.", "shot_no" and "shotNo"; a unit in brackets is dropped."""
    folded = unicodedata.normalize("NFKC", name[:100]).casefold().translate(_TRADITIONAL)
    return re.sub(r"[(\[][^)\]]*[)\]]|[\s_.*:-]", "", folded)


@lru_cache(maxsize=1024)
def unit_of(name: str) -> float:
    """The seconds that 1 stands for in a column of that name."""
    folded = name.casefold()
    return (
        0.001
        if re.search(r"[\W_]ms\b|毫秒|durationms", folded)
        else 60.0
        if re.search(r"[\W_]min|分钟", folded)
        else 1.0
    )


class Fields:
    def __init__(self, chosen: Mapping[str, str] | None = None) -> None:
        """`chosen` gives the storyboard's own name for a field, and then no other column fills that field."""
        self.chosen = {_FIELD_OF.get(name_key(field), field): name for field, name in (chosen or {}).items()}
        for field in self.chosen.keys() - set(FIELDS):
            raise BadInput(f"columns: {unknown('field', field, FIELDS)}")
        self._named = {name_key(name): field for field, name in self.chosen.items()}
        self._known: dict[str, str | None] = {}

    def __call__(self, name: str) -> str | None:
        if name not in self._known:
            key = name_key(name)
            guess = (
                None
                if re.search(r"[(（_](?:帧|frames)", name) and "时长" in key + "时长" * ("dur" in key)
                else _guess(key)
            )
            self._known[name] = self._named.get(key) or (None if guess in self.chosen else guess)
        return self._known[name]


@lru_cache(maxsize=1024)
def _guess(key: str) -> str | None:
    if key in _AMBIGUOUS:
        return "shot"
    if field := _FIELD_OF.get(key):
        return field
    parts = [part for part in re.split(r"[/&+、与和及]|(?<=[\u3400-\u9fff])(?=[a-z])", key) if part]
    known = [_FIELD_OF.get(part) or ("shot" if part in _AMBIGUOUS else None) for part in parts]
    if len(parts) > 1 and any(known) and len(key) < 30:
        if "audio" in known and {"dialogue", "narration"} & set(known):
            return "audio"  # Lines are picked out of sound cells; the reverse would turn sounds into lines.
        if known[0] or all(len(part) <= 4 for part in parts):
            return "dialogue" if "dialogue" in known else next(filter(None, known))
    if re.fullmatch(r"[\w/]{1,20}(?:prompt|提示词)|prompt(?:en|zh|cn|text)", key) and not re.search(
        "neg|负|反向|audio|music", key
    ):
        return "prompt"
    return None
