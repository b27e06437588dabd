"""A transformers chat model, used the two ways in which a small one is reliable: yes or no, and a choice."""

import copy
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from PIL import Image
from transformers import (
    MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING,
    AutoConfig,
    AutoProcessor,
    AutoTokenizer,
    GenerationConfig,
)

from judge.evidence.hardware import torch_device, torch_dtype
from judge.evidence.weights import pack_linears, read_weights
from judge.media.pictures import Pixels

_KEPT_PREFIXES = 96
_QUESTIONS_AT_ONCE = 16
_MARK = "\ue000"  # Stands for the user's text while the chat template is cut in two.


@dataclass(frozen=True)
class View:
    """A picture, which is read only if the model has not kept it from before."""

    key: str
    pixels: Callable[[], Pixels]


@dataclass(frozen=True)
class Reply:
    value: Any
    input_tokens: int
    output_tokens: int


class ChatNetwork:
    def __init__(self, folder: Path) -> None:
        self._model = _model(folder)
        self._processor = _processor(folder)
        self._tokenizer = self._processor.tokenizer
        self._yes, self._no = (self._first_tokens(word) for word in ("yes", "no"))
        self._prefixes: OrderedDict[tuple[str, ...], tuple[Any, str]] = OrderedDict()
        self._one_at_a_time = threading.Lock()

    def yes_odds(self, view: View, questions: Sequence[str]) -> Reply:
        """For each question, the log-odds of yes against no."""
        odds: list[float] = []
        with self._one_at_a_time, torch.inference_mode():
            prefix, closing = self._prefix([view])
            asked = [self._encode(question, closing) for question in questions]
            for first in range(0, len(asked), _QUESTIONS_AT_ONCE):
                logits = self._last_logits(copy.deepcopy(prefix), asked[first : first + _QUESTIONS_AT_ONCE])
                odds += (logits[:, self._yes].logsumexp(-1) - logits[:, self._no].logsumexp(-1)).tolist()
        return Reply(odds, prefix.get_seq_length() + sum(map(len, asked)), len(asked))

    def choose(self, views: Sequence[View], text: str, options: Sequence[str]) -> Reply:
        """The index of the option that it writes when each token must continue one of them."""
        alive = dict(enumerate([*self._tokens(f" {option}"), self._tokenizer.eos_token_id] for option in options))
        with self._one_at_a_time, torch.inference_mode():
            prefix, closing = self._prefix(views)
            cache, unread, position = copy.deepcopy(prefix), self._encode(text, closing), 0
            prompt_tokens = prefix.get_seq_length() + len(unread)
            while len({tuple(tokens) for tokens in alive.values()}) > 1:
                following = sorted({tokens[position] for tokens in alive.values()})
                if len(following) > 1:  # Forced tokens need no pass of their own.
                    following = [following[int(self._last_logits(cache, [unread])[0, following].argmax())]]
                    unread = []
                unread.append(following[0])
                alive = {index: tokens for index, tokens in alive.items() if tokens[position] == following[0]}
                position += 1
        chosen = min(alive)
        return Reply(chosen, prompt_tokens, len(alive[chosen]))

    def write(self, views: Sequence[View], text: str, most_tokens: int) -> Reply:
        ends = {
            self._tokenizer.eos_token_id,
            *torch.tensor(self._model.generation_config.eos_token_id).view(-1).tolist(),
        }
        written: list[int] = []
        with self._one_at_a_time, torch.inference_mode():
            prefix, closing = self._prefix(views)
            cache, unread = copy.deepcopy(prefix), self._encode(text, closing)
            prompt_tokens = prefix.get_seq_length() + len(unread)
            while (
                len(written) < most_tokens and (token := int(self._last_logits(cache, [unread]).argmax())) not in ends
            ):
                written.append(token)
                unread = [token]
        return Reply(self._tokenizer.decode(written).strip(), prompt_tokens, len(written))

    def _prefix(self, views: Sequence[View]) -> tuple[Any, str]:
        """The model's state after the pictures, and the template's text after the user's words."""
        key = tuple(view.key for view in views)
        if key not in self._prefixes:
            content = [*({"type": "image"} for _ in views), {"type": "text", "text": _MARK}]
            chat = self._processor.apply_chat_template(
                [{"role": "user", "content": content}], add_generation_prompt=True
            )
            opening, closing = chat.split(_MARK)
            images = [Image.fromarray(view.pixels()) for view in views] or None
            inputs = self._processor(text=opening, images=images, add_special_tokens=False, return_tensors="pt")
            state = self._model(**inputs.to(torch_device(), torch_dtype()), use_cache=True, logits_to_keep=1)
            self._prefixes[key] = state.cache, closing
            if len(self._prefixes) > _KEPT_PREFIXES:
                self._prefixes.popitem(last=False)
        self._prefixes.move_to_end(key)
        return self._prefixes[key]

    def _last_logits(self, cache: Any, rows: Sequence[list[int]]) -> torch.Tensor:
        """Continues `cache` with each row. Padding comes last, where a causal model cannot see it."""
        if len(rows) > 1:
            cache.batch_repeat_interleave(len(rows))
        longest, device = max(map(len, rows)), torch_device()
        ids = torch.tensor([row + row[-1:] * (longest - len(row)) for row in rows], device=device)
        ends, slots = torch.tensor([len(row) - 1 for row in rows], device=device).unique(return_inverse=True)
        logits: torch.Tensor = self._model(input_ids=ids, cache=cache, logits_to_keep=ends).logits
        return logits[torch.arange(len(rows)), slots].float()

    def _encode(self, text: str, closing: str) -> list[int]:
        # A control token typed in a prompt stays text.
        return self._tokens(text, split_special_tokens=True) + self._tokens(closing)

    def _tokens(self, text: str, **options: bool) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False, **options))

    def _first_tokens(self, word: str) -> list[int]:
        return sorted({self._tokens(space + form)[0] for space in ("", " ") for form in (word, word.title())})


def _model(folder: Path) -> Any:
    config = AutoConfig.from_pretrained(folder)
    if type(config) not in MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING:
        raise ValueError(f"a {config.model_type} model does not take pictures and text")
    if not (weights := read_weights(folder, torch_dtype())):
        raise ValueError("it has no model.safetensors")
    generation = GenerationConfig.from_pretrained(folder) if (folder / "generation_config.json").exists() else None
    model = MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING[type(config)].from_pretrained(
        None, config=config, state_dict=weights, dtype=torch_dtype(), generation_config=generation
    )
    pack_linears(model.to(torch_device()).eval(), weights, folder)
    return model


def _processor(folder: Path) -> Any:
    if AutoConfig.from_pretrained(folder).model_type not in ("smolvlm", "idefics3"):
        return AutoProcessor.from_pretrained(folder)
    # SmolVLM's own processor needs torchvision; its parent's gives the same tokens and pixels without.
    from transformers import Idefics3ImageProcessorPil, Idefics3Processor

    options, _ = Idefics3Processor.get_processor_dict(folder)
    pictures = Idefics3ImageProcessorPil.from_pretrained(folder, do_image_splitting=False, do_resize=False)
    return Idefics3Processor(
        pictures, AutoTokenizer.from_pretrained(folder), options["image_seq_len"], options["chat_template"]
    )
