"""A language model behind the chat protocol of OpenAI, which vLLM, llama.cpp and Ollama serve."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated
from urllib.parse import urlsplit

from msgspec import Meta, Struct
from requests import PreparedRequest

from elevant.core.network import ServiceError
from elevant.core.records import NOWHERE, Mention
from elevant.core.wording import quoted
from elevant.ingest.drafts import CONFLICT, ConflictingListsError
from elevant.ingest.replies import read_reply
from elevant.linkers.base import LinkerError, RawReply, Span
from elevant.linkers.pieces import Piece
from elevant.linkers.registry import Context
from elevant.linkers.services.base import Service
from elevant.linkers.services.prompts import chosen_prompt, filled

_PATH = "/chat/completions"
# Nothing arrives until the whole reply is written.
_TIMEOUT = 600
_Tokens = Annotated[int, Meta(ge=0, le=10**12)] | None


class _Message(Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _Usage(Struct):
    prompt_tokens: _Tokens = None
    completion_tokens: _Tokens = None


class _Completion(Struct):
    choices: Annotated[list[_Choice], Meta(min_length=1)]
    model: str | None = None
    usage: _Usage | None = None


class LanguageModel(Service):
    name = "llm"
    takes_spans = True
    invents_strings = True
    # Not OPENAI_API_KEY, which would then go to whichever address is given.
    token_variable = "ELEVANT_LLM_KEY"
    needs_token = False
    # A prompt and its reply fit in 4,096 tokens. Beyond its context, Ollama cuts a prompt silently.
    max_chars = 3_000

    def __init__(self, context: Context) -> None:
        options = context.options
        if not (model := options.get("model")):
            raise LinkerError("llm needs the name of a model.", "Give it as --model.")
        self._prompt = chosen_prompt(context)
        patient = context._replace(
            options=options | {"timeout": options.get("timeout") or _TIMEOUT}
        )
        super().__init__(patient, None)
        # Two models are two linkers, as in a pivot.
        self.name = "llm-" + re.sub(r"\W+", "-", model).strip("-")[-60:]
        self.takes_spans = context.gold_mentions
        self._url = _endpoint(self.client.url)
        self._parameters = {"model": model, "temperature": options.get("temperature") or 0}
        if max_tokens := options.get("max_tokens"):
            self._parameters["max_tokens"] = max_tokens
        self.settings |= self._parameters | {"prompt": self._prompt}

    def annotate(self, piece: Piece) -> list[Mention]:
        messages = [{"role": "user", "content": filled(self._prompt, piece)}]
        body = self.client.request(
            "POST",
            self._url,
            json=self._parameters | {"messages": messages},
            # As a plain header, the key would give way to an entry in ~/.netrc.
            auth=self._with_key if self.client.token else None,
        )
        completion = self.client.decode(body, _Completion)
        reply = self._whole_reply(completion.choices[0])
        try:
            answer = read_reply(piece.text, reply)
        except ConflictingListsError:
            hint = "Ask for one list alone, in a prompt that you give with --prompt."
            raise ServiceError(f"the reply {CONFLICT}.", hint) from None
        if answer is None:
            raise ServiceError(
                f"the reply is a refusal or cannot be read: {self.client.excerpt(reply.encode())}.",
                "A reply is the text with links written into it, or JSON that lists the mentions.",
            )
        if piece.replies is not None:
            usage, end = completion.usage or _Usage(), piece.start + len(piece.text)
            tokens, repairs = (usage.prompt_tokens, usage.completion_tokens), sorted(answer.repairs)
            piece.replies.append(
                RawReply(piece.start, end, reply, completion.model, *tokens, list(repairs))
            )
        if piece.spans:
            _seat(answer.mentions, piece.text, piece.spans)
        return answer.mentions

    def _with_key(self, request: PreparedRequest) -> PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self.client.token}"
        return request

    def _whole_reply(self, choice: _Choice) -> str:
        message, reason = choice.message, choice.finish_reason
        if reason == "length":
            raise ServiceError(
                "the reply was cut off at the token limit.",
                "Raise --max-tokens or the server's context, or lower --max-chars.",
            )
        if message.refusal:
            raise ServiceError(f"it refuses: {self.client.excerpt(message.refusal.encode())}.")
        if reason not in (None, "stop", "eos"):
            raise ServiceError(f"the reply was ended early, for the reason {quoted(reason)}.")
        if not (message.content and message.content.strip()):
            raise ServiceError("the reply is empty.")
        return message.content


def _endpoint(url: str) -> str:
    """Servers document their address up to /v1. The bare host and the whole path work too."""
    parts = urlsplit(url)
    base = parts.path.rstrip("/")
    return parts._replace(path=base if base.endswith(_PATH) else (base or "/v1") + _PATH).geturl()


def _seat(mentions: Sequence[Mention], text: str, spans: Sequence[Span]) -> None:
    """Without offsets, a string has taken its first place in the text. It means a given one."""
    given, found = defaultdict(list), defaultdict(list)
    for start, end in spans:
        given[text[start:end]].append((start, end))
    for mention in mentions:
        found[
            mention.text if mention.start == NOWHERE else text[mention.start : mention.end]
        ].append(mention)
    for string, seats in given.items():
        named = found[string]
        if len(named) <= len(seats) and any((m.start, m.end) not in seats for m in named):
            for mention, (start, end) in zip(named, seats, strict=False):
                mention.start, mention.end, mention.text = start, end, None
