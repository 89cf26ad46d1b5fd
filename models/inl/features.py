"""Labels as rows of numbers."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from records.messages import Inl

INL = Inl.__struct_fields__


def inl_rows(labels: Sequence[Inl]) -> NDArray[np.float32]:
    return np.array(list(map(astuple, labels)), np.float32)
