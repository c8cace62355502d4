"""Relations of "I", "we" and "you", which depend on who is speaking."""

from collections.abc import Sequence

from elevant.resolvers.markables import Markable
from elevant.resolvers.rules import relation


def participant(mention: Markable) -> list[str]:
    """In a dialogue, the speaker whom an "I" or a "you" stands for."""
    if not mention.addressee or mention.citation_form not in ("i", "you"):
        return []
    return [mention.speaker if mention.citation_form == "i" else mention.addressee]


def source_of_quotation(mention: Markable) -> list[int]:
    if mention.citation_form == "i" and mention.quoted_from is not None:
        return [mention.quoted_from]
    return [mention.position] if mention.role == "subject" else []


def words_of_persons_name(mention: Markable) -> Sequence[str]:
    if mention.citation_form == "i":
        return mention.speaker.lower().replace("_", " ").split()
    return mention.head_words if mention.is_person and mention.type == "NAM" else ()


@relation(keys=lambda m: [m.speaker] if m.citation_form == "i" else [])
def same_speaker_i(anaphor: Markable, antecedent: Markable) -> bool:
    """One speaker says "I" twice."""
    return True


@relation(keys=lambda m: [m.speaker] if m.citation_form == "we" else [])
def same_speaker_we(anaphor: Markable, antecedent: Markable) -> bool:
    """One speaker says "we" twice."""
    return True


@relation(when=lambda m: m.citation_form == "we", reach=3)
def shared_we(anaphor: Markable, antecedent: Markable) -> bool:
    """A speaker takes up another's "we"."""
    return antecedent.citation_form == "we" and anaphor.speaker != antecedent.speaker


@relation(keys=lambda m: [(m.speaker, m.addressee)] if m.citation_form == "you" else [])
def same_addressee(anaphor: Markable, antecedent: Markable) -> bool:
    """One speaker says "you" twice to one listener."""
    return True


@relation(weight=0.5, when=lambda m: m.citation_form == "you", keys=participant)
def you_after_i(anaphor: Markable, antecedent: Markable) -> bool:
    """A speaker says "you" to someone who said "I"."""
    return antecedent.citation_form == "i"


@relation(weight=0.1, when=lambda m: m.citation_form == "i", keys=participant)
def i_after_you(anaphor: Markable, antecedent: Markable) -> bool:
    """Someone who was just called "you" says "I"."""
    return antecedent.citation_form == "you" and anaphor.sentence - antecedent.sentence < 3


@relation(weight=3, keys=source_of_quotation)
def quoted_speaker(anaphor: Markable, antecedent: Markable) -> bool:
    """An "I" in a quotation, and the subject of its "she said"."""
    return anaphor.quoted_from != antecedent.quoted_from


@relation(keys=words_of_persons_name)
def speakers_name(anaphor: Markable, antecedent: Markable) -> bool:
    """An "I", and the name that the file gives its speaker."""
    return anaphor.type != antecedent.type
