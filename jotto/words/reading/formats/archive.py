"""What the zipped formats share: the limit on unpacking, and XML that is read as a stream."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import IO
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from jotto.engine import InputError, JottoError
from jotto.words.reading.source import check_size


def opened_archive(file: IO[bytes]) -> ZipFile:
    with damage_reported("zip file", "Save or fetch it again."):
        archive = ZipFile(file)
    # zipfile never unpacks more than a member's stated size, so these can be trusted.
    check_size(sum(member.file_size for member in archive.infolist()))
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise InputError("it is protected by a password. Save a copy without one.")
    return archive


@contextmanager
def damage_reported(kind: str, remedy: str = "Save it again, or as text or CSV.") -> Iterator[None]:
    try:
        yield
    except (JottoError, MemoryError):
        raise
    except Exception:  # A damaged file can raise nearly anything from the libraries that read it.
        raise InputError(f"the {kind} is damaged. {remedy}") from None


def name(element: Element) -> str:
    """Without its namespace, which differs between the editions of a format."""
    return element.tag.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.attrib.items()}


def blocks(
    archive: ZipFile, member: str, names: Collection[str]
) -> Iterator[tuple[Element, list[Element]]]:
    """Each outermost element of these names, with its ancestors. Only one is in memory at once."""
    ancestors: list[Element] = []
    depth = 0  # Inside a block.
    with archive.open(member) as file:
        for event, element in iterparse(file, ("start", "end")):
            if event == "start":
                if depth or name(element) in names:
                    depth += 1
                else:
                    ancestors.append(element)
                continue
            if depth == 1:
                yield element, ancestors
            if depth:
                depth -= 1
            else:
                ancestors.pop()
            if ancestors and not depth:
                ancestors[-1].remove(element)
