"""CLAP's likeness of a sound track to the words that asked for it: equation 7."""

from pathlib import Path

import numpy as np

from judge.errors import Unavailable
from judge.evidence.networks import TRANSFORMERS_FILES, Networks, network
from judge.loop.compass.audio_visual import NO_SOUND, normalised_cosine, unit_rows
from judge.media.media import Media
from judge.media.sound import read_sound
from judge.records.keyframes import QualityScore


class Clap:
    def __init__(self, folder: Path) -> None:
        from transformers import AutoTokenizer, ClapFeatureExtractor, ClapModel

        self._model = ClapModel.from_pretrained(folder).eval()
        self._extractor = ClapFeatureExtractor.from_pretrained(folder)
        self._tokenizer = AutoTokenizer.from_pretrained(folder)

    def likeness(self, media: Media, text: str) -> float | None:
        import torch

        rate = self._extractor.sampling_rate
        sound = read_sound(media, rate)
        if not sound.size:
            return None
        # The extractor would take a random stretch of a longer sound.
        pieces = np.array_split(sound, -(-len(sound) // self._extractor.nb_max_samples))
        longest = self._model.config.text_config.max_position_embeddings - 2
        words = self._tokenizer([text], truncation=True, max_length=longest, return_tensors="pt")
        with torch.inference_mode():
            asked = self._model.get_text_features(words["input_ids"], words["attention_mask"]).pooler_output
            inputs = (self._extractor(piece, sampling_rate=rate, return_tensors="pt") for piece in pieces)
            heard = torch.cat([self._model.get_audio_features(**features).pooler_output for features in inputs])
        return float(normalised_cosine(unit_rows(heard.float().numpy()).mean(axis=0), asked[0].float().numpy()))


@network("laion/clap-htsat-unfused", (*TRANSFORMERS_FILES, "pytorch_model.bin"))
def clap(folder: Path) -> Clap:
    return Clap(folder)


def clap_score(networks: Networks, media: Media, requirements: list[str]) -> QualityScore:
    try:
        likeness = networks.load(clap).likeness(media, ", ".join(requirements)) if media.has_audio else None
    except Unavailable as error:
        return QualityScore(status="unavailable", reason=str(error))
    return NO_SOUND if likeness is None else QualityScore(score=likeness)
