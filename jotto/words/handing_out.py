"""A list on its way from a teacher to a pupil, as a pack or a link, with its identity."""

from pathlib import Path

from jotto.words.dictionary import PlayableDictionary
from jotto.words.identity import NO_ID, Filed, Identity, file_identity, filed_identity
from jotto.words.list_link import digest_of
from jotto.words.pack import Pack


def with_identity(pack: Pack, dictionary: PlayableDictionary, home: Path) -> Pack:
    """Give a pack its dictionary's id, and a new revision if the words have changed since the last.

    A dictionary that is only in memory has no place under which to file an id, and so has none.
    """
    if not dictionary.path:
        return pack
    filed = filed_identity(dictionary.filing, home)
    if dictionary.identity.id != NO_ID and not dictionary.stored_changes():
        return pack._replace(identity=dictionary.identity)
    digest = digest_of(pack)
    identity = identity_of(dictionary, home)
    if identity.id == NO_ID or not filed or filed.digest != digest:
        identity = identity.revised()
        file_identity(dictionary.filing, home, Filed(identity, digest))
    return pack._replace(identity=identity)


def lasting_id(dictionary: PlayableDictionary, home: Path) -> str:
    """Return a list's id. One that was built here is given its id now, if it has none yet."""
    is_built_here = not dictionary.filing.path and not filed_identity(dictionary.filing, home)
    if is_built_here and not dictionary.manifest.is_a_language:
        file_identity(dictionary.filing, home, Filed(Identity().revised(), ""))
    return identity_of(dictionary, home).id


def identity_of(dictionary: PlayableDictionary, home: Path) -> Identity:
    """Return the identity that a dictionary came with or was given. Its id may be `NO_ID`."""
    if dictionary.identity.id != NO_ID:
        return dictionary.identity
    filed = filed_identity(dictionary.filing, home)
    return filed.identity if filed else Identity()


def progress_key(dictionary: PlayableDictionary, home: Path) -> str:
    """Return what restored progress is filed under: the list's id, or else its name."""
    id_ = identity_of(dictionary, home).id
    return dictionary.name if id_ == NO_ID else id_
