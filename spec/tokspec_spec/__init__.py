"""Data only: JSON Schemas, the catalogue of specs, Unicode tables and small embedded vocabularies."""

from pathlib import Path

ROOT = Path(__file__).parent
SCHEMAS = ROOT / "schemas"
CATALOGUE = ROOT / "catalogue"
