import random

import pytest

from judge.analysis.triage.policy import Policy, read_policy
from judge.analysis.triage.triage import triage
from judge.errors import BadInput
from judge.records.stored_item import StoredItem
from judge.records.verdict import CheckResult
from tests.triage.made_up import ACTING, CATALOGUE, EMBEDDED, PICTURE, SETS, SMOOTH, actions, defect, sort_out, verdict


def test_rows_come_worst_first_with_the_worst_defect_and_its_advice():
    tag = next(iter(CATALOGUE[SMOOTH].tags))
    found = sort_out(
        verdict("fine", 5),
        verdict("usable", 3, defects=[defect(tag, "moderate")]),
        verdict("unsure", "inconclusive"),
        verdict("bad", 2, defects=[defect("other", "minor"), defect(tag, "major", start=3.0, end=4.0)]),
        verdict("worst", 1),
    )
    assert [(shot.item_id, shot.action) for shot in found.shots] == [
        ("worst", "regenerate"), ("bad", "regenerate"), ("unsure", "review"), ("usable", "keep"), ("fine", "keep"),
    ]  # fmt: skip
    worst = found.shots[1].defect
    assert (worst.tag, worst.start, worst.advice) == (tag, 3.0, CATALOGUE[SMOOTH].tags[tag].advice)
    assert found.counts == {"regenerate": 2, "review": 1, "keep": 2}


@pytest.mark.parametrize("status", ["inconclusive", "error"])
@pytest.mark.parametrize("model", ["hosted", EMBEDDED])
def test_an_undecided_required_dimension_is_never_kept(status, model):
    undecided = verdict("a", status, model=model)
    assert actions(undecided, verdict("a", 5, PICTURE, model=model)) == {"a": "review"}
    assert actions(undecided, verdict("a", 5, PICTURE, model=model), optional=[SMOOTH]) == {"a": "keep"}
    assert actions(undecided, verdict("a", 2, PICTURE, model=model)) == {"a": "regenerate"}


def test_what_needs_eyes_is_required_of_a_hosted_model_only():
    def judged(model):
        return verdict("a", 5, model=model), verdict("a", "inconclusive", ACTING, model=model)

    assert actions(*judged("hosted")) == {"a": "review"}
    assert actions(*judged(EMBEDDED), required=[ACTING]) == {"a": "review"}
    found = sort_out(*judged(EMBEDDED))
    assert (found.shots[0].action, found.required) == ("keep", [SMOOTH])
    assert (found.not_checked[ACTING], found.not_checked[PICTURE]) == ("beyond this judge", "not judged")
    assert {ACTING, PICTURE} <= set(found.shots[0].not_checked)


def test_a_question_is_required_only_where_the_card_let_the_model_answer_it():
    def asked(item, outcome, answer):
        checks = [CheckResult(id="as_described.1", question="?", core=True, answer=answer)]
        return verdict(item, 5, model=EMBEDDED), verdict(item, outcome, name, model=EMBEDDED, checks=checks)

    name = "shot.subject_attributes"
    assert name not in sort_out(*asked("zh", "inconclusive", "unsure")).required
    found = sort_out(*asked("en", 5, "pass"), *asked("zh", "inconclusive", "unsure"))
    assert name in found.required
    assert [(shot.action, name in shot.not_checked) for shot in found.shots] == [("keep", False), ("keep", True)]


def test_a_dimension_that_alone_holds_many_shots_back_is_named():
    judged = [v for name in "abcd" for v in (verdict(name, "inconclusive", "shot.av_sync"), verdict(name, 5))]
    (warning,) = sort_out(*judged).warnings
    assert warning.startswith("4 are to review only because shot.av_sync")
    assert sort_out(*judged[:4]).warnings == []


def test_nothing_is_kept_unchecked():
    assert actions(verdict("a", "not_applicable")) == {"a": "review"}
    assert actions(verdict("a", "inconclusive", ACTING, model=EMBEDDED)) == {"a": "review"}
    assert actions(verdict("a", 5), verdict("a", 5, PICTURE), verdict("halfway", 5)) == {
        "a": "keep",
        "halfway": "review",
    }
    assert actions(verdict("a", 5), required=[PICTURE]) == {"a": "review"}
    assert actions(verdict("a", 5), required=[SETS]) == {"a": "review"}
    assert actions(verdict("a", "not_applicable", failed="timed out")) == {"a": "regenerate"}
    alarming = verdict("a", "inconclusive", ACTING, defects=[defect()])
    assert actions(verdict("a", 5), alarming, required=[SMOOTH]) == {"a": "review"}


def test_a_policy_moves_the_line_and_sets_dimensions_aside():
    both = verdict("a", 3), verdict("a", 4, PICTURE)
    assert actions(*both) == actions(*both, line=4, ignore=["shot.motion_*"]) == {"a": "keep"}
    assert actions(*both, line=4) == actions(*both, line=4, optional=[SMOOTH]) == {"a": "regenerate"}
    (row,) = sort_out(*both, lines={"V-A1": 5}).shots
    assert (row.action, row.dimension) == ("regenerate", PICTURE)


@pytest.mark.parametrize(
    "text",
    ["line: 3.5\nrequired: [shot.av_sync, V-A1]", "\ufeffLine: 3,5\r\n\r\nRequired: shot.av_sync, V-A1\r\nignore:\r\n"],
)
def test_a_policy_is_read_as_typed(tmp_path, text):
    (path := tmp_path / "policy.yaml").write_text(text, encoding="utf-8")
    assert read_policy(path).resolved(CATALOGUE) == Policy(line=3.5, required=["shot.av_sync", PICTURE])


@pytest.mark.parametrize(
    ("text", "said"),
    [("line: 7", "line"), ("line: nan", "line"), ("requird: []", "required"), ("- 3", "not a policy"),
     ("required: [shot.av_snyc]", "shot.av_sync")],
)  # fmt: skip
def test_a_mistake_in_a_policy_is_named(tmp_path, text, said):
    (path := tmp_path / "policy.yaml").write_text(text)
    with pytest.raises(BadInput, match=said):
        read_policy(path).resolved(CATALOGUE)


SHOTS = [verdict(name, 5) for name in "abc"]


def test_an_episodes_defects_go_to_their_own_shots_at_their_own_bands():
    found = [defect("shot_elsewhere", file=1, against={"file": 0, "start": 0}), defect("set_drift", "minor", file=2)]
    rows = sort_out(*SHOTS, verdict("ep", 2, SETS, upstream=list("abc"), defects=found)).shots
    assert [(row.item_id, row.action, row.band) for row in rows] == [
        ("b", "regenerate", 2),
        ("c", "keep", 4),
        ("a", "keep", 5),
    ]
    assert (rows[0].defect.found_in, rows[0].defect.against_item) == ("ep", "a")


@pytest.mark.parametrize(
    ("outcome", "defects", "action"),
    [(2, [], "regenerate"), (2, [defect(start=None, end=None)], "regenerate"), (2, [defect(shot=3)], "regenerate"),
     ("error", [], "review"), ("inconclusive", [], "review")],
)  # fmt: skip
def test_what_no_shot_answers_for_stays_with_the_episode(outcome, defects, action):
    episode = verdict("ep", outcome, SETS, upstream=list("abc"), defects=defects)
    assert actions(*SHOTS, episode) == {"ep": action} | dict.fromkeys("abc", "keep")


@pytest.mark.parametrize(
    ("names", "unlike", "severity", "expected"),
    [
        ("ab", {1: 0}, "major", {"ep": "regenerate", "a": "review", "b": "review"}),
        ("ab", {1: 0}, "minor", {"ep": "keep"}),
        ("ab", {1: 1}, "major", {"b": "regenerate"}),
        ("abcd", {2: 1, 3: 1}, "major", {"ep": "regenerate", "b": "review", "c": "review", "d": "review"}),
        ("abcde", {2: 1, 3: 1}, "major", {"c": "regenerate", "d": "regenerate"}),
    ],
    ids=["two shots", "two shots, usable", "within one shot", "two halves", "a minority"],
)
def test_a_shot_is_made_again_for_differing_only_if_it_is_the_odd_one_out(names, unlike, severity, expected):
    found = [defect("elsewhere", severity, file=one, against={"file": to, "start": 0}) for one, to in unlike.items()]
    episode = verdict("ep", 2 if severity == "major" else 4, SETS, upstream=list(names), defects=found)
    assert actions(*(verdict(name, 5) for name in names), episode) == dict.fromkeys(names, "keep") | expected


@pytest.mark.parametrize(("others", "action"), [("moderate", "review"), ("minor", "regenerate")])
def test_the_worst_of_several_that_differ_is_odd_only_by_a_clear_margin(others, action):
    grades = {1: others, 2: "major", 3: others}
    found = [defect("elsewhere", grade, file=one, against={"file": 0, "start": 0}) for one, grade in grades.items()]
    episode = verdict("ep", 2, SETS, upstream=list("abcd"), defects=found)
    assert actions(*(verdict(name, 5) for name in "abcd"), episode)["c"] == action


def test_files_are_traced_by_content_whatever_the_order_of_upstream():
    def item_of(key):
        return StoredItem(item={"artefact": list(key)}, files={name: name * 64 for name in key})

    episode = verdict("ep", 2, SETS, item="cab", upstream=list("abc"), defects=[defect(file=0)])
    found = triage([*(verdict(name, 5, item=name) for name in "abc"), episode], CATALOGUE, item_of=item_of)
    assert [shot.item_id for shot in found.shots if shot.action != "keep"] == ["c"]


def take(shot, number, outcome, dimension=SMOOTH, **fields):
    return verdict(f"{shot}{number}", outcome, dimension, labels={"shot": shot, "take": str(number)}, **fields)


def test_the_best_take_is_picked_with_what_it_fixed_and_broke():
    (row,) = sort_out(
        take("a", 1, 2, defects=[defect()]),
        take("a", 1, 5, PICTURE),
        take("a", 2, 5),
        take("a", 2, 4, PICTURE, defects=[defect("blur", "minor")]),
        take("a", 10, "inconclusive"),
        take("a", 10, 5, PICTURE),
    ).shots
    assert (row.item_id, row.action) == ("a2", "keep")
    assert ([c.tag for c in row.fixed], [c.tag for c in row.broke]) == (["freeze"], ["blur"])
    assert [(t.item_id, t.action, t.fixed) for t in row.other_takes] == [
        ("a1", "regenerate", []),
        ("a10", "review", []),
    ]
    assert actions(take("a", 9, 5), take("a", 10, 5)) == {"a10": "keep"}


def test_items_that_only_share_labels_are_not_takes_of_one_shot():
    labels = {"model": "m", "take": "1"}
    assert actions(verdict("a", 2, labels=labels), verdict("b", 5, labels=labels)) == {"a": "regenerate", "b": "keep"}


@pytest.mark.parametrize(("odd", "picked"), [(1, "b2"), (2, "b1")])
def test_a_take_that_only_its_episode_faults_loses_to_the_other(odd, picked):
    def cut(n):
        fields = {"upstream": ["a1", f"b{n}", "c1"], "labels": {"take": str(n)}}
        return verdict(f"ep{n}", 2 if n == odd else 5, SETS, defects=[defect(file=1)] * (n == odd), **fields)

    takes = take("a", 1, 5), take("b", 1, 5), take("b", 2, 5), take("c", 1, 5)
    assert actions(*takes, cut(1), cut(2)) == dict.fromkeys(("a1", picked, "c1"), "keep")


def test_random_results_follow_the_rules_in_any_order():
    draw = random.Random(0)
    for _ in range(100):
        outcomes = {item: draw.choices([2, 3, 5, 5, "error", "inconclusive", "not_applicable"], k=3) for item in "abcd"}
        verdicts = [
            verdict(item, outcome, name)
            for item, own in outcomes.items()
            for outcome, name in zip(own, (SMOOTH, PICTURE, ACTING), strict=True)
        ]
        draw.shuffle(verdicts)
        for item, action in actions(*verdicts).items():
            own = set(outcomes[item])
            is_open = own & {"error", "inconclusive"} or own == {"not_applicable"}
            assert action == ("regenerate" if 2 in own else "review" if is_open else "keep")
