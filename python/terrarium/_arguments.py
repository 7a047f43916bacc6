"""Checking and converting what users pass in."""

import json
import operator
import os
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import Error


def whole(value: SupportsIndex, name: str, most: int = 2**64 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise Error(f"{name} must be a whole number, not {value!r}") from None
    if not 0 <= number <= most:
        raise Error(f"{name} must be from 0 to {most}, not {number}")
    return number


def numbers(values: ArrayLike, name: str, *shapes: tuple[int | None, ...]) -> NDArray[np.float64]:
    """`values` as an array that has one of `shapes`, in which None stands for any length."""
    try:
        array = np.asarray(values)
    except ValueError as cause:
        raise Error(f"{name} must be an array of numbers: {cause}") from None
    if array.dtype.kind not in "biuf":
        raise Error(f"{name} must be an array of numbers, not of {array.dtype}")
    for shape in shapes:
        if len(shape) == array.ndim and all(wanted in (None, own) for wanted, own in zip(shape, array.shape)):
            return np.require(array, np.float64, "A")
    expected = " or ".join(str(shape).replace("None", "any") for shape in shapes)
    raise Error(f"{name} must have the shape {expected}, not {array.shape}")


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a {type(value).__name__} is not a JSON value")


def json_text(value: object, name: str) -> str:
    try:
        return json.dumps(value, default=_plain, allow_nan=False, ensure_ascii=False, indent=1)
    except (TypeError, ValueError) as cause:
        raise Error(f"{name}: {cause}") from None


def settings(values: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Text is passed on as it is, so it means what it would after `--set PATH=`."""
    return [(path, value if isinstance(value, str) else json_text(value, path)) for path, value in values.items()]
