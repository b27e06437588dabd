"""Prompts that do not match: the picture stays, and what was asked for changes."""

import re
from collections.abc import Callable

from rapidfuzz.fuzz import token_set_ratio

from judge.analysis.probe.planting import Planted, Plot, Unsuitable, planter
from judge.rubric.claims import Claims, claims, is_chinese

# Within a group, any word is a plain mistake for any other.
_SUBJECT_WORDS = (
    "red|green|blue|yellow", "black|white|pink", "grey|purple|orange", "man|woman", "men|women", "boy|girl",
    "young|elderly", "two|five", "cat|dog|horse", "bus|bicycle",
    "红色|绿色|蓝色|黄色", "黑色|白色|粉色", "灰色|紫色|橙色", "男|女", "两个|五个", "猫|狗",
)  # fmt: skip
_ByLanguage = dict[bool, tuple[str, ...]]
"""Keyed by whether the prompt is Chinese."""
_ACTIONS: _ByLanguage = {
    False: ("sleeps", "plays a violin", "rides a horse", "climbs a ladder", "swims", "washes dishes", "kicks a ball"),
    True: ("在睡觉", "在拉小提琴", "在骑马", "在踢足球", "在开车", "在打架"),
}
_PLACES: _ByLanguage = {
    False: ("in a desert", "inside a library", "in a snowy forest", "in a supermarket", "on a farm", "in a cave"),
    True: ("在沙漠的房屋前", "在图书馆里", "在下雪的森林里", "在商店里", "在农场", "在山洞里"),
}
_SAME_STORY = 70
"""Prompts more alike than this may both be true of one picture."""


def _with_prompt(plot: Plot, prompt: str) -> Planted:
    item = plot.source.item
    return Planted(item.model_copy(update={"context": item.context.model_copy(update={"prompt": prompt})}))


def _anothers_prompt(plot: Plot) -> Planted:
    own = plot.source.context.prompt or ""
    others = [prompt for other in plot.others if (prompt := other.context.prompt)]
    unlike = [p for p in others if is_chinese(p) == is_chinese(own) and token_set_ratio(p, own) < _SAME_STORY]
    if not own or not unlike:
        raise Unsuitable
    return _with_prompt(plot, plot.random.choice(unlike))


def _another_subject(plot: Plot) -> Planted:
    prompt = plot.source.context.prompt or ""
    swaps = [
        (subject, found, group.split("|"))
        for subject in claims(prompt).subjects
        for group in _SUBJECT_WORDS
        for found in re.finditer(rf"(?<![a-z-])(?:{group})(?![a-z-])", subject)
        if subject in prompt
    ]
    if not swaps:
        raise Unsuitable
    subject, found, group = plot.random.choice(swaps)
    word = plot.random.choice([word for word in group if word != found[0]])
    return _with_prompt(plot, prompt.replace(subject, subject[: found.start()] + word + subject[found.end() :]))


def _replaced(plot: Plot, part: Callable[[Claims], list[str]], by: _ByLanguage) -> Planted:
    prompt = plot.source.context.prompt or ""
    phrases = [phrase for phrase in part(claims(prompt)) if phrase in prompt]
    if not phrases:
        raise Unsuitable
    return _with_prompt(plot, prompt.replace(plot.random.choice(phrases), plot.random.choice(by[is_chinese(prompt)])))


_OF_A_PICTURE = ("keyframe.subject_attributes",)
_OF_A_SHOT = ("shot.subject_attributes",)


@planter("picture", dimensions=_OF_A_PICTURE)
def wrong_prompt(plot: Plot) -> Planted:
    return _anothers_prompt(plot)


@planter("video", dimensions=_OF_A_SHOT)
def wrong_prompt_for_shot(plot: Plot) -> Planted:
    return _anothers_prompt(plot)


@planter("picture", dimensions=_OF_A_PICTURE)
def wrong_attribute(plot: Plot) -> Planted:
    return _another_subject(plot)


@planter("video", dimensions=_OF_A_SHOT)
def wrong_attribute_in_shot(plot: Plot) -> Planted:
    return _another_subject(plot)


@planter("picture", dimensions=("keyframe.action_interaction",))
def wrong_action(plot: Plot) -> Planted:
    return _replaced(plot, lambda found: [re.sub(r"^(?:someone|the \S+) ", "", a) for a in found.actions], _ACTIONS)


@planter("picture", dimensions=("keyframe.scene_layout",))
def wrong_place(plot: Plot) -> Planted:
    return _replaced(plot, lambda found: list(found.places), _PLACES)
