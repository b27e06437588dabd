"""A verdict's page as one file, which needs no service and asks nothing of the network."""

from base64 import b64encode
from contextlib import suppress
from hashlib import sha256

from markupsafe import Markup

from judge.errors import BadInput
from judge.evidence.cache import Cache
from judge.rubric.catalogue import Catalogue
from judge.settings import Settings
from judge.store.files import Files
from judge.store.store import Store
from judge.web.copies import Copies
from judge.web.dossier import Dossier, rubric_of, stored_item
from judge.web.links import Embedded
from judge.web.rendering import render, static_text
from judge.web.viewing import view_of

_MAILABLE_BYTES = 15 * 1024**2  # As base64 this stays under the 25 MB that mail takes; larger media are scaled down.


def verdict_as_html(verdict_id: str, store: Store, settings: Settings) -> str:
    verdict, files = store.verdict(verdict_id), Files(settings.home / "files", settings.files_url)
    copies, stored, size = Copies(files, Cache(settings.home / "cache")), stored_item(store, verdict.item), 0
    with suppress(BadInput):  # The page says that the files are gone.
        size = sum(files.path(file).stat().st_size for file in (stored.files.values() if stored else ()))
    view = view_of(stored, copies, Embedded(copies, size > _MAILABLE_BYTES))
    rubric = rubric_of(verdict.dimension, Catalogue(settings.rubrics))
    style, script = static_text("judge.css"), static_text("player.js") + static_text("pages.js")
    policy = f"default-src 'none'; img-src data:; media-src data:; style-src {_hash(style)}; script-src {_hash(script)}"
    return render(
        "one_file",
        dossier=Dossier(verdict, store.trace(verdict.id), rubric, view),
        policy=policy,
        style=Markup(style),
        script=Markup(script),
    )


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
