"""What a rater may see of an item: no id, label, file name or lineage, any of which can name its generator."""

from pathlib import Path

from judge.items.item import Item
from judge.records.stored_item import StoredItem


def blinded(stored: StoredItem) -> StoredItem:
    item, files = Item.parse(stored.item), dict[str, str]()
    names: dict[Path, Path] = {}

    def renamed(path: Path) -> Path:
        name = names.setdefault(path, Path(f"file-{len(names) + 1}{path.suffix.lower()}"))
        files[str(name)] = stored.files[str(path)]
        return name

    fields = item.map_files(renamed).model_dump(
        mode="json", exclude_defaults=True, include={"stage", "artefact", "context"}
    )
    for ignored in item.context.model_extra or ():
        fields["context"].pop(ignored, None)
    return StoredItem(item=fields, files=files)
