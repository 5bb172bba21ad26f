"""Whisper with no grammar and no prompt, so that a draft owes nothing to what ELVIS heard."""

from elvis.audio.samples import RATE, Samples
from elvis.speech.whisper import store
from elvis.speech.whisper.network import Decoding, Network, Tokens
from elvis.speech.whisper.spelling import Speller

_SPARE_TOKENS, _TOKENS_PER_SECOND = 8, 7


class Drafter:
    def __init__(self, model: str | None = None) -> None:
        folder = store.converted(model or store.DEFAULT_MODEL)
        self._network = Network(folder)
        self._speller = Speller(folder / store.TOKENIZER)

    def transcribe(self, audio: Samples) -> str:
        network, speller = self._network, self._speller
        sound = network.encode(audio)
        decoding = Decoding(network, sound, network.prime((), sound), speller.opening)
        tokens: Tokens = ()
        for _ in range(_SPARE_TOKENS + round(_TOKENS_PER_SECOND * len(audio) / RATE)):
            if (token := speller.likeliest(decoding.after([tokens])[0])) == speller.end:
                break
            tokens += (token,)
        return speller.speech(tokens)
