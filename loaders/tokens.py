"""Articles built from tokens with B, I and O tags."""

from pathlib import Path

from elevant.records import Article, Corpus, Mention
from elevant.wording import count, some_of


class TaggedArticles:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._articles: list[Article] = []
        self._current: Article | None = None
        self._mentions: list[Mention] = []
        self._pieces: list[str] = []
        self._length = 0
        #: The mention that the last token belongs to.
        self.open_mention: Mention | None = None
        self._begun = 0
        self._unbegun: list[Mention] = []
        self._singles: list[Mention] = []
        self._has_last_tags = False
        self._oddities: dict[str, list[int]] = {}

    def begin(self, line: int, article_id: str | None = None) -> None:
        """An empty id stands for an article whose start is marked, but which has no name."""
        self.end()
        self._mentions = []
        self._current = Article("", self._mentions, article_id, line=line)

    def end(self) -> None:
        if self._current is not None:
            self._current.id = self._current.id or None
            self._current.text = "".join(self._pieces[:-1])
            self._articles.append(self._current)
        self._current, self._pieces, self._length, self.open_mention = None, [], 0, None

    def blank_line(self) -> None:
        """It ends a sentence in an article whose start was marked, and else the article."""
        if self._current is not None and self._current.id is None:
            self.end()
        self.open_mention = None

    def add(
        self, line: int, token: str, tag: str, reference: str | None, after: str = " "
    ) -> Mention | None:
        """Add a token with a tag such as B-PER. Return the mention that it starts, if any."""
        if self._current is None:
            self.begin(line)
        start, end = self._length, self._length + len(token)
        self._pieces += token, after
        self._length = end + len(after)
        letter, started = tag[:1].upper(), None
        if letter not in ("B", "I", "E", "L", "S", "U"):
            self.open_mention = None
            if reference is not None:
                self.note(line, "an entity but no B or I tag; left out")
        elif letter in "IEL" and (continued := self._continued(tag, reference)) is not None:
            continued.end = end
            if reference not in (None, continued.reference):
                self.note(line, "an I tag and another entity than its B; that of the B is used")
            elif tag[2:] not in ("", continued.tag or tag[2:]):
                self.note(line, "an I tag of another type than its B; it continues that mention")
        else:
            started = Mention(start, end, reference, line=line, tag=tag[2:] or None)
            self.open_mention = started
            self._mentions.append(started)
            if letter in "IEL":
                self._unbegun.append(started)
            elif letter in "SU":
                self._singles.append(started)
            else:
                self._begun += 1
        if letter in ("E", "L", "S", "U"):
            self.open_mention = None
            self._has_last_tags |= letter in "EL"
        return started

    def _continued(self, tag: str, reference: str | None) -> Mention | None:
        """Where mentions start with I, only a change of the type or the entity parts two."""
        mention = self.open_mention
        if mention is None or not self._unbegun or mention is not self._unbegun[-1]:
            return mention
        is_same = reference in (None, mention.reference) and tag[2:] in ("", mention.tag)
        return mention if is_same else None

    def note(self, line: int, oddity: str) -> None:
        self._oddities.setdefault(oddity, []).append(line)

    def corpus(self) -> Corpus:
        self.end()
        # In IOB1 most mentions start with I. In any other file, such an I is a slip.
        is_iob1 = len(self._unbegun) > self._begun
        for mention in self._unbegun:
            outcome = "read as the start of a mention" if is_iob1 else "left out"
            self.note(mention.line or 0, f"an I tag that follows no B; {outcome}")
        # So is a U or an S where no mention ends in an L or an E.
        strays = (
            [] if self._has_last_tags or len(self._singles) > self._begun / 10 else self._singles
        )
        for mention in strays:
            self.note(mention.line or 0, "a tag other than B, I or O; left out")
        if slips := set(map(id, strays if is_iob1 else strays + self._unbegun)):
            for article in self._articles:
                article.mentions = [m for m in article.mentions if id(m) not in slips]
        warnings = [
            f"{count(len(lines), 'token')} (line {some_of(map(str, lines))}) with {oddity}."
            for oddity, lines in self._oddities.items()
        ]
        return Corpus(str(self._path), self._articles, warnings=warnings, has_loose_spacing=True)
