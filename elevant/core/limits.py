"""The most that is taken in. Each limit lies well above real use."""

#: Bytes of one file, after decompression.
LARGEST_FILE = 1_000_000_000
#: Lines of one file. Each costs memory, however short it is.
MOST_LINES = 30_000_000
#: Characters of one article.
LONGEST_ARTICLE = 10_000_000
#: Levels of labels within labels, and of elements or brackets in a file.
DEEPEST_NESTING = 100
#: Offsets are stored as 32-bit integers.
LARGEST_OFFSET = 2**31 - 1
#: What a report holds, over all its experiments. A browser opens that much without a wait.
MOST_REPORTED_MENTIONS = 100_000
MOST_REPORTED_CHARACTERS = 20_000_000
#: What is kept on each side of a mention: for links, and for coreference.
CONTEXT_CHARACTERS, CONTEXT_WORDS = 60, 12
