"""Files in S3-compatible storage, which every machine shares."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

import obstore
from obstore.exceptions import BaseError, GenericError
from obstore.store import from_url

from judge.errors import BadInput
from judge.store.failures import StoreFailure, Unreachable


class Bucket:
    """Credentials, region and endpoint come from the usual `AWS_` variables."""

    def __init__(self, url: str) -> None:
        if not url.startswith(("s3://", "file://")):
            raise BadInput("The files URL must look like s3://bucket/prefix, or file:///a/shared/folder.")
        endpoint = os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL") or ""
        with _translating():
            if url.startswith("file://"):
                self._store = from_url(url, mkdir=True)
            else:
                self._store = from_url(
                    url,
                    config={"endpoint": endpoint} if endpoint else None,
                    # The default timeout of 30 s covers a whole download, which an episode outlasts.
                    client_options={"allow_http": endpoint.startswith("http://"), "timeout": timedelta(minutes=30)},
                )

    def has(self, sha256: str) -> bool:
        with _translating():
            try:
                obstore.head(self._store, sha256)
            except FileNotFoundError:
                return False
        return True

    def put(self, sha256: str, path: Path) -> None:
        with _translating():
            try:
                obstore.put(self._store, sha256, path, max_concurrency=4)
            except FileNotFoundError:
                raise StoreFailure("The bucket in the files URL does not exist. Create it first.") from None

    def chunks(self, sha256: str) -> Iterator[bytes]:
        with _translating():
            yield from map(bytes, obstore.get(self._store, sha256).stream())


@contextmanager
def _translating() -> Iterator[None]:
    try:
        yield
    except BaseError as error:
        cause = str(error).partition("\n")[0][:300]
        raise (Unreachable if isinstance(error, GenericError) else StoreFailure)(
            f"The bucket failed: {cause}"
        ) from None
