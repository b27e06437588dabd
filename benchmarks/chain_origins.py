"""How often `judge chain` names the stage at which a defect was planted, in simulated productions.

    python benchmarks/chain_origins.py [--runs 300] [--seed 0]

What is simulated is the verdicts, not the media. Each production has a storyboard, four keyframes and shots, an episode
and a drama, judged on all their dimensions. Three defects are planted in it, and each shows at a later stage with a
chance of 0.8. The judge misses some defects and invents others. A defect counts as right if the trail that holds its
last sighting begins at the planted stage; one that the judge never reports counts as wrong.
"""

import argparse
from collections import Counter
from random import Random

from judge.analysis.chains.chain import chain
from judge.records.verdict import Defect, JudgedBy, Verdict
from judge.rubric.catalogue import Catalogue

BY = JudgedBy(model="simulated", rubric="r", prompt="p", version="v")
SHOTS, PLANTED, CARRIES = 4, 3, 0.8
JUDGES = {"faultless": (0, 0), "misses 5%, invents on 1%": (0.05, 0.01), "misses 10%, invents on 3%": (0.1, 0.03)}

# How a fault shows, stage by stage. It may be planted at any of its steps up to the shot.
COURSES = [
    ["storyboard.event_coverage", "episode.causal_continuity", "drama.event_completion"],
    ["storyboard.dialogue_fidelity", "shot.speech_quality", "drama.event_completion"],
    ["storyboard.shooting_rhythm:lines_overrun", "shot.speech_quality", "episode.speech_continuity"],
    ["storyboard.executability:action_overload", "keyframe.action_interaction", "shot.action_completion"],
    ["storyboard.audiovisual_style", "keyframe.framing_style:wrong_look", "episode.style_consistency", "drama.style"],
    ["keyframe.face_identity", "episode_keyframes.character_consistency", "episode.character_consistency"],
    ["keyframe.appearance_costume", "shot.character_appearance", "episode.character_consistency"],
    ["keyframe.scene_reference", "episode_keyframes.scene_consistency", "shot.scene_props", "episode.scene_props"],
    ["keyframe.technical_quality:blur", "shot.image_quality"],
    ["keyframe.technical_quality:stray_text", "shot.text_consistency", "episode.text_consistency"],
    ["keyframe.human_anatomy", "shot.physical_plausibility"],
    ["shot.motion_smoothness"],
    ["shot.sound_music", "episode.sound_continuity"],
]
ITEMS = {
    "storyboard": ("storyboard", []),
    **{f"keyframe{n}": ("keyframe", ["storyboard"]) for n in range(1, SHOTS + 1)},
    "episode_keyframes": ("episode_keyframes", [f"keyframe{n}" for n in range(1, SHOTS + 1)]),
    **{f"shot{n}": ("shot", [f"keyframe{n}"]) for n in range(1, SHOTS + 1)},
    "episode": ("episode", [f"shot{n}" for n in range(1, SHOTS + 1)]),
    "drama": ("drama", ["episode"]),
}


def plant(random, catalogue, stage, shot):
    """Where the fault shows: item, dimension and tag."""
    starts = [course[n:] for course in COURSES for n, step in enumerate(course) if step.startswith(f"{stage}.")]
    first, *later = random.choice(starts)
    shown = []
    for step in [first, *(step for step in later if random.random() < CARRIES)]:
        name, _, tag = step.partition(":")
        at = catalogue[name].stage
        shown.append(
            (f"{at}{shot}" if at in ("keyframe", "shot") else at, name, tag or next(iter(catalogue[name].tags)))
        )
    return shown


def production(random, catalogue, misses, invents):
    """Its verdicts; and for each planted defect, its stage and where the judge reported it."""
    reported, planted = {}, []

    def report(item, name, tag, shot):
        holds_shots = ITEMS[item][0] in ("storyboard", "episode_keyframes", "episode")
        defect = Defect(tag=tag, reason=f"{item} {name} {shot}", shot=shot if holds_shots else None)
        reported.setdefault((item, name), []).append(defect)

    for shot in random.sample(range(1, SHOTS + 1), PLANTED):
        stage = random.choice(("storyboard", "keyframe", "shot"))
        seen = [sighting for sighting in plant(random, catalogue, stage, shot) if random.random() >= misses]
        planted.append((stage, shot, seen))
        for sighting in seen:
            report(*sighting, shot)
    verdicts = []
    for item, (stage, upstream) in ITEMS.items():
        labels = {"shot": item[-1]} if item[-1].isdigit() else {}
        for dimension in catalogue.select((), stage):
            if random.random() < invents:
                report(item, dimension.id, random.choice(list(dimension.tags)), random.randint(1, SHOTS))
            defects = reported.get((item, dimension.id), [])
            band = random.randint(1, 3) if defects else random.choice((4, 5, 5))
            fields = {"item_id": item, "dimension": dimension.id, "labels": labels, "upstream": upstream}
            verdicts.append(
                Verdict(status="scored", band=band, score=band, reason="", defects=defects, judge=BY, **fields)
            )
    return verdicts, planted


def named_stages(trails, shot, seen):
    """The origins of the trails that hold the defect's last sighting that names a shot: a drama's name none."""
    for item, name, _ in reversed(seen):
        if item != "drama" or len(seen) == 1:
            own = f"{item} {name} {shot}" if not item[-1].isdigit() else f"{item} {name}"
            holding = [t for t in trails for s in (t.first, *t.later) if s.reason.startswith(own)]
            if holding:
                return {trail.origin for trail in holding}
    return set()


def accuracy(runs, seed, misses, invents):
    random, catalogue, right, total = Random(seed), Catalogue(), Counter(), Counter()
    for _ in range(runs):
        verdicts, planted = production(random, catalogue, misses, invents)
        trails = chain(verdicts, catalogue).defects
        for stage, shot, seen in planted:
            total[stage] += 1
            right[stage] += named_stages(trails, shot, seen) == {stage}
    return {stage: (right[stage], total[stage]) for stage in total} | {"all": (right.total(), total.total())}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for title, errors in JUDGES.items():
        found = sorted(accuracy(arguments.runs, arguments.seed, *errors).items())
        print(f"{title:28}", "  ".join(f"{name} {n}/{of} ({n / of:.1%})" for name, (n, of) in found), flush=True)
