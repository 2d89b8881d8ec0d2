"""What makes a list the same list on a teacher's machine and on a pupil's, through corrections.

A list gets a random id when it is first handed out. `lists.json` files the id under the list's name
or path, so a rebuild keeps it, and a copy under another name gets one of its own.
"""

import os
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from jotto.files import LIST_IDS
from jotto.formats import Value
from jotto.stored_values import load_value, store_value
from jotto.words.changes import Filing

VERSION = 1
ID_BYTES = 6
NO_ID = "00" * ID_BYTES
"""That of a word file, or of a pack from before lists had ids."""


class Identity(Value, frozen=True):
    id: Annotated[str, Meta(pattern=rf"\A[0-9a-f]{{{2 * ID_BYTES}}}\Z")] = NO_ID
    revision: Annotated[int, Meta(ge=0, lt=2**32)] = 0
    """The Unix time of its latest correction, so that an old link never replaces a newer one."""

    def revised(self) -> "Identity":
        """Return the identity of the list's next version. A list with no id gets one."""
        id_ = os.urandom(ID_BYTES).hex() if self.id == NO_ID else self.id
        return Identity(id_, max(int(time.time()), self.revision + 1) % 2**32)


NO_IDENTITY = Identity()


class Filed(Value, frozen=True):
    identity: Identity
    digest: str
    """That of the words that this revision has."""


class StoredIdentities(Value, frozen=True):
    version: int = VERSION
    lists: Mapping[str, Filed] = {}


def filed_identity(filing: Filing, home: Path) -> Filed | None:
    return _load(home).lists.get(_key(filing))


def file_identity(filing: Filing, home: Path, filed: Filed | None) -> None:
    """Store a list's identity, or forget it."""
    stored = _load(home)
    key = _key(filing)
    lists = {other: each for other, each in stored.lists.items() if other != key}
    if filed:
        lists[key] = filed
    if lists != stored.lists:
        store_value(home / LIST_IDS, stored.replace(lists=lists))


def _load(home: Path) -> StoredIdentities:
    return load_value(home / LIST_IDS, StoredIdentities, VERSION) or StoredIdentities()


def _key(filing: Filing) -> str:
    return filing.path or filing.name
