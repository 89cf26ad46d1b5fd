"""The pretrained models that ours are built on, each pinned to a revision on the hub."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from tokenizers import Tokenizer

from debate_monitor.records import folders
from debate_monitor.records.errors import DownloadFailed


@dataclass(frozen=True)
class Base:
    repository: str
    revision: str

    def weights(self) -> Path:
        return self._file("model.safetensors")

    def tokenizer(self, max_tokens: int) -> Tokenizer:
        """From a copy of our own, because the hub's client takes longer to import than this."""
        copy = folders.cache("models") / f"tokenizer-{self.revision}.json"
        if not copy.exists():
            with folders.atomically(copy) as draft:
                shutil.copy(self._file("tokenizer.json"), draft)
        tokenizer = Tokenizer.from_file(str(copy))
        tokenizer.no_padding()
        tokenizer.enable_truncation(max_tokens)
        return tokenizer

    def _file(self, name: str) -> Path:
        from huggingface_hub import hf_hub_download

        try:
            return Path(hf_hub_download(self.repository, name, revision=self.revision))
        except Exception as error:  # The client raises its own errors and those of its transports.
            raise DownloadFailed(
                f"Could not download {self.repository} from the Hugging Face hub "
                f"({type(error).__name__}). Check the connection, or set HF_ENDPOINT to a mirror."
            ) from error


MINILM = Base("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
NLI = Base("cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24")
