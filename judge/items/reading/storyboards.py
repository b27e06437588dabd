"""Reads a storyboard file of any supported form."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from judge import limits
from judge.errors import BadInput, unknown
from judge.items.documents import parse_data, read_text
from judge.items.reading.durations import Timing, lengths, timing
from judge.items.reading.fields import TEXT_FIELDS, Fields, name_key, unit_of
from judge.items.reading.markup import TextLine, pipe_tables, text_lines, text_of
from judge.items.reading.numbering import episode_heading, number_key
from judge.items.reading.records import Record, as_text, data_records, names_by_id, pick, table_records
from judge.items.reading.rows import Values, grouped, make_row
from judge.items.reading.shot_prose import prose_records, shot_headings
from judge.items.reading.speakers import names_in
from judge.items.reading.speech import is_nothing
from judge.items.story import Row, Storyboard
from judge.items.tables import TABLE_SUFFIXES, Table, find_table, read_tables, split_text

DATA_SUFFIXES = frozenset({".json", ".jsonl", ".yaml", ".yml"})
MOST_SHOTS = 10_000
"""A hundred episodes of fifty shots are half of this."""


def load_data(path: Path) -> Any:
    """JSON or YAML; JSON Lines gives a list."""
    text = read_text(path)
    if fenced := re.fullmatch(r"```\w*(\n.*\n)```", text.strip(), re.DOTALL):  # As a chat model hands it over.
        text = fenced[1]
    if path.suffix.lower() != ".jsonl":
        return parse_data(text, path.name)
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    limits.refuse_over(MOST_SHOTS, len(lines), "lines", path.name)
    return [parse_data(line, f"line {n} of {path.name}") for n, line in lines]


def read_storyboard(
    path: Path,
    columns: Mapping[str, str] | None = None,
    names: Mapping[str, str] | None = None,
    cast: Sequence[str] = (),
) -> Storyboard:
    """`columns` names fields that cannot be guessed; `names` and `cast` are known from the script or the item."""
    fields, data, suffix = Fields(columns), None, path.suffix.lower()
    if suffix in DATA_SUFFIXES:
        records = data_records(data := load_data(path), fields)
    elif suffix in TABLE_SUFFIXES:
        records = _from_sheets(read_tables(path, fields), fields)
    else:
        records = _from_text(text_of(path), path.name, fields)
    limits.refuse_over(MOST_SHOTS, len(records), "shots", path.name)
    typed = dict.fromkeys(name for record in records for name, _ in record.values)
    _check_chosen(fields, [*typed], path.name, has_clips=any(record.clip_prompt for record in records))
    records = _merged(records, fields)
    values = [grouped(record, fields) for record in records]
    known = [*cast] or names_in("\n".join(as_text(shot["description"] + shot["prompt"]) for shot in values))
    ids = {**names_by_id(data), **(names or {})}
    rows = [make_row(record, shot, ids, known) for record, shot in zip(records, values, strict=True)]
    if not any(row.prompt or row.dialogue for row in rows):
        raise BadInput(_no_shots(path.name, [*typed]))
    for row, record, seconds in zip(rows, records, _durations(records, values, fields, path.name), strict=True):
        if seconds is not None and not 0 <= seconds <= limits.VIDEO_SECONDS:
            raise BadInput(f"{path.name}, {record.where}: a shot cannot last {seconds:g} s.")
        row.duration = seconds or None
    _label(rows, records)
    return Storyboard(
        rows=rows,
        ignored=[name for name in typed if not fields(name)],
        columns={name: field for name in typed if (field := fields(name))},
        notes=_prompt_notes([name for name in typed if fields(name) == "prompt"]),
        style=_style(as_text(pick(data, "style", "风格")) if isinstance(data, dict) else ""),
    )


def _no_shots(name: str, typed: list[str]) -> str:
    if typed:
        return (
            f"{name} does not say what its shots show: none of its fields ({', '.join(typed[:12])[:300]}) is known as "
            "a description. Name it in the context, as in columns: {prompt: NAME}."
        )
    return (
        f"{name} holds no shots. A storyboard is a table with a column such as 画面 or description, a list under "
        "`shots`, or text numbered as 镜头1, Shot 1 or 1. A script goes in the context, as `script`."
    )


def _check_chosen(fields: Fields, typed: list[str], name: str, has_clips: bool) -> None:
    for field, chosen in fields.chosen.items():
        if name_key(chosen) not in map(name_key, typed) and not (field == "prompt" and has_clips):
            raise BadInput(f"{name}: {unknown('column', chosen, typed)}")


def _has(table: Table, fields: Fields, wanted: frozenset[str] | set[str]) -> bool:
    return any(fields(name) in wanted for name in table.columns.values())


def _shot_tables(tables: list[Table], fields: Fields) -> list[Table]:
    """Cast lists and sound plans have descriptions too, but fewer of a storyboard's columns."""
    described = [table for table in tables if table.rows and _has(table, fields, TEXT_FIELDS)] or tables
    counts = [len({fields(name) for name in table.columns.values()} - {None}) for table in described]
    has_numbers = any(_has(table, fields, {"shot"}) for table in described)
    return [
        table
        for table, count in zip(described, counts, strict=True)
        if (_has(table, fields, {"shot"}) if has_numbers else count == max(counts))
    ]


def _from_sheets(tables: list[Table], fields: Fields) -> list[Record]:
    tables = _shot_tables(tables, fields)
    return [r for table in tables for r in table_records(table, fields, table.sheet if len(tables) > 1 else None)]


def _from_text(text: str, name: str, fields: Fields) -> list[Record]:
    lines = text_lines(text, name)
    named = shot_headings(lines, named=True)
    tables = _text_tables(lines, name, fields)
    if tables and (len(named) < 2 or _has(tables[0], fields, {"shot"})):
        episodes = [(line.number, number) for line in lines if (number := episode_heading(line.text))]
        limits.refuse_over(MOST_SHOTS, len(episodes), "episodes", name)

        def episode_of(table: Table) -> str | None:
            return next((number for at, number in reversed(episodes) if at < table.rows[0].line), None)

        return [record for table in tables for record in table_records(table, fields, episode_of(table))]
    return prose_records(lines, named or shot_headings(lines, named=False), fields)


def _text_tables(lines: list[TextLine], name: str, fields: Fields) -> list[Table]:
    def is_header(cells: list[str]) -> bool:
        known = {fields(cell) for cell in cells[:100]} - {None}
        return len(known) > 1 and bool(known & TEXT_FIELDS)

    blocks = list(pipe_tables(lines))
    if any(is_header(re.split(r"[\t,]", line.raw)) for line in lines[:30]):  # Pasted from a spreadsheet.
        blocks = [split_text("\n".join(line.raw for line in lines), fields, name)]
    tables = [find_table(block, fields, name) for block in blocks if any(is_header(cells) for _, cells in block[:30])]
    return _shot_tables([table for table in tables if table and table.rows], fields)


def _merged(records: list[Record], fields: Fields) -> list[Record]:
    """A row that carries on the shot above, with a second line of dialogue say, joins that shot."""

    def of(record: Record, *wanted: str) -> list[str]:
        return [text for name, value in record.values if fields(name) in wanted and (text := as_text(value))]

    merged: list[Record] = []
    is_numbered = any(of(record, "shot", "serial") for record in records)
    previous: dict[str, list[str]] = {}
    for record in records:
        own = {
            kind: of(record, *kind.split())
            for kind in ("shot serial", "description prompt", "duration time start", "episode")
        }
        repeats = all(not texts or texts == previous.get(kind) for kind, texts in own.items())
        if (
            merged
            and is_numbered
            and repeats
            and (record.episode, record.clip) == (merged[-1].episode, merged[-1].clip)
        ):
            speaker = "".join(of(record, "speaker"))
            for name, value in record.values:
                if (
                    fields(name) in ("dialogue", "narration", "audio", "on_screen_text")
                    and (name, value) not in merged[-1].values[-200:]
                ):
                    is_line = speaker and fields(name) == "dialogue"
                    merged[-1].values.append((name, {"speaker": speaker, "line": value} if is_line else value))
        else:
            merged.append(record)
            previous = own
    return merged


def _durations(records: list[Record], values: list[Values], fields: Fields, name: str) -> list[float | None]:
    """From a duration, a span, a start and an end, or the next shot's start."""
    given_fields = {field for shot in values for field, cells in shot.items() if cells}

    def column(field: str, strict: bool = True) -> list[Timing | None]:
        if field not in given_fields:
            return [None] * len(records)
        found = []
        for record in records:
            typed = [(n, text) for n, v in record.values if fields(n) == field and not is_nothing(text := as_text(v))]
            found.append(timing(typed[0][1], unit_of(typed[0][0])) if typed else None)
            if typed and not found[-1] and strict:
                raise BadInput(
                    f"{name}, {record.where}: {typed[0][1][:40]!r} is not a {typed[0][0]}. "
                    "Write it as 3, 3s, 3秒, 0:03 or 00:00-00:03."
                )
        return found

    given, times, starts, ends = (
        lengths(column("duration")),
        column("time", False),
        column("start", False),
        column("end", False),
    )
    points = [time.first for time in times if time and time.second is None]
    if len(points) > 1 and points == sorted(set(points)) and (points[0] == 0 or any(t and t.is_clock for t in times)):
        starts, times = times, [None] * len(times)
    durations = []
    for seconds, span, start, end, following in zip(
        given, lengths(times), starts, ends, [*starts[1:], None], strict=True
    ):
        until = end or (following if following and start and following.first > start.first else None)
        between = round(until.first - start.first, 3) if start and until else None
        durations.append(next((found for found in (seconds, span, between) if found is not None), None))
    return durations


def _label(rows: list[Row], records: list[Record]) -> None:
    """Gives each row a label by which it can be picked, and carries an episode down from where it is written."""
    positions: Counter[str | None] = Counter()
    episode = None
    for row, record in zip(rows, records, strict=True):
        episode = row.episode = row.episode or episode
        positions[episode] += 1
        row.shot = row.shot or (f"{record.clip}.{record.cut}" if record.clip else str(positions[episode]))
    if len({(row.episode, number_key(row.shot)) for row in rows}) < len(rows):
        scenes: dict[str | None, dict[str | None, int]] = {}
        groups = [
            scenes.setdefault(row.episode, {}).setdefault(row.clip or row.scene, len(scenes[row.episode]) + 1)
            for row in rows
        ]
        if len({(row.episode, group, number_key(row.shot)) for row, group in zip(rows, groups, strict=True)}) == len(
            rows
        ):
            for row, group in zip(rows, groups, strict=True):  # The numbers start again in each scene or clip.
                row.shot = f"{row.clip or group}.{row.shot}"


def _prompt_notes(prompts: list[str]) -> list[str]:
    if len(prompts) < 2:
        return []
    return [
        f"There are several prompts ({', '.join(prompts)}), and each shot takes its longest. "
        f"To choose one, put columns: {{prompt: {prompts[0]}}} in the context."
    ]


def _style(text: str) -> Literal["live_action", "animation"] | None:
    filmed = re.search(r"live[ _-]?action|photoreal|真人|实拍", text, re.IGNORECASE)
    drawn = re.search(r"anim[ae]|cartoon|动画|动漫|漫剧|卡通", text, re.IGNORECASE)
    return None if bool(filmed) == bool(drawn) else "live_action" if filmed else "animation"
