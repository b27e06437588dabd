"""A studio's rules: where the usable line lies, and which dimensions must be decided."""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from judge.errors import BadInput, explain, unknown
from judge.items.documents import parse_data, read_text
from judge.items.tables import column_key
from judge.records.verdict import BEST_BAND, USABLE_LINE
from judge.rubric.catalogue import Catalogue


def _listed(value: object) -> object:
    return value.replace("，", ",").replace(";", ",").replace(",", " ").split() if isinstance(value, str) else value


def _number(value: object) -> object:
    return value.replace(",", ".") if isinstance(value, str) else value


Line = Annotated[float, BeforeValidator(_number), Field(ge=1, le=BEST_BAND)]
Names = Annotated[list[str], BeforeValidator(_listed)]


class Policy(BaseModel):
    """Dimensions are named by id, paper code or glob."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    line: Line = USABLE_LINE
    lines: dict[str, Line] = {}
    """Other lines for some dimensions. A later entry wins."""
    required: Names | None = None
    """By default, those that the judge can decide."""
    optional: Names = []
    """Taken out of the required ones. Their bands still count."""
    ignore: Names = []

    def resolved(self, catalogue: Catalogue) -> Policy:
        """With ids for names."""

        def ids(names: list[str]) -> list[str]:
            return [dimension.id for dimension in catalogue.select(names)] if names else []

        ignored = ids(self.ignore)
        return Policy(
            line=self.line,
            lines={one: line for name, line in self.lines.items() for one in ids([name])},
            required=None if self.required is None else [one for one in ids(self.required) if one not in ignored],
            optional=ids(self.optional),
            ignore=ignored,
        )

    def is_under(self, dimension: str, band: int | None) -> bool:
        return band is not None and band < self.lines.get(dimension, self.line)


def read_policy(path: Path) -> Policy:
    data = parse_data(read_text(path), path.name)
    if not isinstance(data, dict):
        raise BadInput(
            f"{path.name} is not a policy: it needs fields such as `line: 3` and `required: [shot.av_sync]`."
        )
    fields = {column_key(str(name)): value for name, value in data.items() if value not in (None, "")}
    for name in fields.keys() - Policy.model_fields.keys():
        raise BadInput(f"{path.name}: {unknown('field', name, Policy.model_fields)}")
    try:
        return Policy.model_validate(fields)
    except ValidationError as error:
        raise BadInput(f"{path.name}: {explain(error)}") from None
