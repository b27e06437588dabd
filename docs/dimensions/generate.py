"""Writes this folder's pages from the rubric files. Run it after changing one: `make reference`."""

from itertools import groupby
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from judge.rubric.catalogue import Catalogue

PAGE = """\
# Dimensions: {{ family }}

Generated from `rubrics/{{ family }}/`. [Rubrics](../rubrics.md) explains the fields.
{% for d in dimensions %}

## {{ d.id }}

**{{ d.title }}.** Axis {{ d.axis }}\
{{ "; paper code " ~ d.aliases | join(", ") if d.aliases else "" }}\
{{ "; needs " ~ d.needs | join(", ") if d.needs else "" }}\
{{ "; routes " ~ d.routed | join(", ") if d.routed else "" }}\
{{ "" if d.default else "; judged only when named" }}.

{{ d.asks }}

{{ d.leaves }}

| band | a viewer sees |
|---|---|
{% for band, text in d.bands | dictsort(reverse=true) %}
| {{ band }} | {{ text }} |
{% endfor %}

| tag | meaning | advice | fix at |
|---|---|---|---|
{% for name, tag in d.tags.items() %}
| `{{ name }}` | {{ tag.meaning }} | {{ tag.advice }} | {{ tag.fix_at }} |
{% endfor %}

| check | question | core | the embedded judge goes by |
|---|---|---|---|
{% for c in d.checks %}
| `{{ c.id }}` | {{ c.question | replace("{subject}", "*each " ~ c.each ~ "*") }} | {{ "yes" if c.core else "" }} | \
{{ c.measure.tool ~ ": " ~ c.measure.finding if c.measure else "looking" if c.look else "" }} |
{% endfor %}
{% endfor %}
"""


def pages() -> dict[Path, str]:
    template = Environment(undefined=StrictUndefined, trim_blocks=True).from_string(PAGE)
    families = groupby(sorted(Catalogue(), key=lambda d: d.id), lambda d: d.id.partition(".")[0])
    return {
        Path(__file__).with_name(f"{family}.md"): template.render(family=family, dimensions=dimensions)
        for family, dimensions in families
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
