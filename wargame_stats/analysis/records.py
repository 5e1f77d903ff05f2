"""A data frame, made fit for JSON."""

from fractions import Fraction
from typing import Any

import pandas as pd


def as_records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Fractions as strings, and what is missing as null."""

    def plain(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: plain(each) for key, each in value.items()}
        return str(value) if isinstance(value, Fraction) else None if pd.isna(value) else value

    return [plain(row) for row in table.to_dict("records")]
