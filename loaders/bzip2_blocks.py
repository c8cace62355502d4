"""Starting to read a bzip2 file in the middle, so that each core can take a stretch of it.

A bzip2 file is a row of blocks that do not depend on each other. Each starts with a 48-bit mark,
at any bit. We find the marks, and hand each block to libbz2 as a stream of its own.
"""

import bz2
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

_BLOCK, _END = 0x314159265359, 0x177245385090
_MARK_BITS, _CHECKSUM_BITS, _HEADER_BITS = 48, 32, 32
# No block is larger than this when compressed.
_LARGEST_BLOCK = 2**21
_SCAN = 2**18
# For each shift, the five whole bytes that a mark then covers.
_PROBES = [
    (mark, shift, (mark << (8 - shift)).to_bytes(7)[1:6])
    for mark in (_BLOCK, _END)
    for shift in range(8)
]


class DamagedError(Exception):
    """The compressed data cannot be read."""


class _Mark(NamedTuple):
    bit: int
    is_block: bool


def has_end_mark(file: BinaryIO) -> bool:
    size = file.seek(0, 2)
    return any(not mark.is_block for mark in _marks(file, max(size - 11, 0), size))


def read_blocks(file: BinaryIO, start: int) -> Iterator[tuple[int, bytes]]:
    """Yield each block that starts at byte `start` or later: that byte, and the block's content."""
    size = file.seek(0, 2)
    marks = _marks(file, start, size)
    previous, mark = None, next(marks, None)
    if start == 0 and (mark is None or mark.bit != _HEADER_BITS):
        raise DamagedError("the first block is damaged")
    while mark is not None:
        following = next(marks, None)
        content = _decompress(file, mark, following)
        # A mark's bits turn up by chance inside a block about once in 10,000 GB.
        if content is None and (beyond := next(marks, None)):
            if (content := _decompress(file, mark, beyond)) is not None:
                following = beyond
            elif previous is None and _is_inside_block(file, mark, following):
                marks = _marks(file, mark.bit // 8 + 1, size)
                mark = next(marks, None)
                continue
        if content is None:
            raise DamagedError(f"the block at byte {mark.bit // 8:,} is damaged")
        if mark.is_block:
            yield mark.bit // 8, content
        previous, mark = mark, following


def _is_inside_block(file: BinaryIO, mark: _Mark, following: _Mark | None) -> bool:
    before = list(_marks(file, max(mark.bit // 8 - _LARGEST_BLOCK, 0), mark.bit // 8))
    return bool(before and _decompress(file, before[-1], following))


def _decompress(file: BinaryIO, mark: _Mark, following: _Mark | None) -> bytes | None:
    """What lies between two marks, or None if that is neither a block nor the end of a stream."""
    if not mark.is_block:
        end = -(-(mark.bit + _MARK_BITS + _CHECKSUM_BITS) // 8) * 8
        expected = following.bit - _HEADER_BITS if following else file.seek(0, 2) * 8
        return b"" if end == expected else None
    if following is None:
        return None
    length = following.bit - mark.bit
    if not _MARK_BITS + _CHECKSUM_BITS < length <= _LARGEST_BLOCK * 8:
        return None
    block = _bits(file, mark.bit, length)
    # The checksum of a stream of one block is that block's.
    checksum = _bits(file, mark.bit + _MARK_BITS, _CHECKSUM_BITS)
    padding = -length % 8
    trailer = _MARK_BITS + _CHECKSUM_BITS + padding
    stream = block << trailer | (_END << _CHECKSUM_BITS | checksum) << padding
    try:
        return bz2.decompress(b"BZh9" + stream.to_bytes((length + trailer) // 8))
    except (OSError, ValueError):
        return None


def _bits(file: BinaryIO, start: int, length: int) -> int:
    file.seek(start // 8)
    data = file.read((start % 8 + length + 7) // 8)
    return int.from_bytes(data) >> -(start + length) % 8 & (1 << length) - 1


def _marks(file: BinaryIO, start: int, stop: int) -> Iterator[_Mark]:
    """The marks that start in these bytes, in order."""
    for offset in range(start, stop, _SCAN):
        width = min(_SCAN, stop - offset)
        file.seek(offset)
        data = file.read(width + 6)
        found = []
        for mark, shift, probe in _PROBES:
            place = data.find(probe, 1)
            while 0 < place <= width:
                window = int.from_bytes(data[place - 1 : place + 6].ljust(7, b"\0"))
                if window >> (8 - shift) & (1 << _MARK_BITS) - 1 == mark:
                    found.append(_Mark((offset + place - 1) * 8 + shift, mark == _BLOCK))
                place = data.find(probe, place + 1)
        yield from sorted(found)
