"""The speed figures of docs/performance.md: `python -m batak_site.benchmark`. Not public API."""
